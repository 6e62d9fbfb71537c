/* The mistakes that leave an output usable. */
#include "show/surface.h"

#include "ecs/curves.h"
#include "ecs/names.h"
#include "geometry/quad.h"
#include "show/compose.h"
#include "show/output.h"

static bool is_led(const scrim_world *world, scrim_entity source)
{
    return GET(world, source, screen) && GET(world, source, screen)->kind == SCREEN_LED;
}

static bool has_keyed_placement(const scrim_world *world, scrim_entity entity)
{
    const keys *keyed = GET(world, entity, keys);
    for (size_t i = 0; keyed && i < keyed->curves.count; i++) {
        const ecs_place *place = &((const curve *)keyed->curves.items)[i].place;
        if (place->component.id == COMPONENT_surface && place->offset >= offsetof(surface, corners) &&
            place->offset < offsetof(surface, edges))
            return true;
    }
    return false;
}

static void review_led_surface(const scrim_world *world, scrim_entity entity, scrim_entity source, const logger *log)
{
    const surface *given = GET(world, entity, surface);
    const char *id = ecs_name_of(world, entity), *name = ecs_name_of(world, source);
    int from[2], to[2];
    if (!is_led(world, source) || !view_size(world, source, from) || !view_size(world, given->output, to))
        return;
    const quad placed = quad_scaled(given->corners, to);
    if (given->shape && given->shape->columns)
        log_say(log, LOG_WARNING, "%s/surface/warp: the LED screen \"%s\" is resampled, as it is warped", id, name);
    else if (has_keyed_placement(world, entity))
        log_say(log, LOG_WARNING,
                "%s/keys: the LED screen \"%s\" is resampled whenever they move it by part of a pixel", id, name);
    else if (!surface_is_exact(given, from, to))
        log_say(
            log, LOG_WARNING,
            "%s/surface/corners: the LED screen \"%s\" is resampled, as its %g by %g pixels at (%g, %g) do not fall "
            "one for one on the output's %g by %g at (%g, %g)",
            id, name, (double)given->region[2] * from[0], (double)given->region[3] * from[1],
            (double)given->region[0] * from[0], (double)given->region[1] * from[1], quad_side(&placed, 0),
            quad_side(&placed, 1), placed.corners[0][0], placed.corners[0][1]);
}

static void review_placement(const char *id, const surface *given, const logger *log)
{
    const quad placed = quad_scaled(given->corners, (int[2]){1, 1});
    if (!quad_projective(&placed, &(projective){0}))
        log_say(log, LOG_WARNING,
                "%s/surface/corners: they are crossed, bent inward or in line, so there is no perspective; they go top "
                "left, top right, bottom right, bottom left",
                id);
    const float *part = given->region;
    if (part[2] == 0 || part[3] == 0)
        log_say(log, LOG_WARNING, "%s/surface/region: it is empty, so the surface shows nothing", id);
    else if (MAX(part[0] + part[2], part[1] + part[3]) > 1.001)
        log_say(
            log, LOG_WARNING,
            "%s/surface/region: it reaches past the source, and that part shows nothing; it is [x, y, width, height]",
            id);
}

static void review_surface(const scrim_world *world, scrim_entity entity, const logger *log)
{
    const surface *given = GET(world, entity, surface);
    const output *out = GET(world, given->output, output);
    const char *id = ecs_name_of(world, entity);
    if (!given->output.bits)
        log_say(log, LOG_WARNING, "%s/surface/output: no output is given, so it is drawn nowhere", id);
    if (!out || !given->visible)
        return;
    const scrim_entity source = given->screen.bits ? given->screen : output_source(out);
    if (!source.bits)
        log_say(log, LOG_WARNING, "%s/surface/screen: neither it nor its output has a source, so it shows nothing", id);
    review_placement(id, given, log);
    review_led_surface(world, entity, source, log);
}

/* A show that has only been read has no index yet. */
static bool has_any(const scrim_world *world, scrim_entity view, const entity_list *surfaces)
{
    ARRAY_EACH (each, *surfaces)
        if (GET(world, *each, surface)->output.bits == view.bits)
            return true;
    return false;
}

static void review_output(const scrim_world *world, scrim_entity entity, const entity_list *surfaces, const logger *log)
{
    const output *given = GET(world, entity, output);
    const scrim_entity source = output_source(given);
    const char *id = ecs_name_of(world, entity);
    if (*given->display && given->kind != OUTPUT_DISPLAY)
        log_say(log, LOG_WARNING, "%s/output/display: it is only for the kind \"display\"", id);
    int from[2], to[2];
    if (!is_led(world, source) || has_any(world, entity, surfaces) || !view_size(world, source, from) ||
        !view_size(world, entity, to) || (from[0] == to[0] && from[1] == to[1]))
        return;
    log_say(
        log, LOG_WARNING,
        "%s/output/resolution: the LED screen \"%s\" is resampled from %d by %d to %d by %d; a surface can place it "
        "1:1",
        id, ecs_name_of(world, source), from[0], from[1], to[0], to[1]);
}

void outputs_review(const scrim_world *world, const logger *log)
{
    entity_list outputs = {0}, surfaces = {0};
    entities_with(world, "output", &outputs);
    entities_with(world, "surface", &surfaces);
    ARRAY_EACH (each, outputs)
        review_output(world, *each, &surfaces, log);
    ARRAY_EACH (each, surfaces)
        review_surface(world, *each, log);
    ARRAY_FREE(outputs);
    ARRAY_FREE(surfaces);
}
