/* The mistakes that leave a stage usable. */
#include "stage/review.h"

#include "ecs/names.h"
#include "routing/layout.h"
#include "show/animation.h"
#include "show/compose.h"
#include "show/preview.h"
#include "show/stage.h"

void review_each(const scrim_world *world, const char *kind, reviewer *review, const logger *log)
{
    entity_list found = {0};
    entities_find(world, kind, &found);
    ARRAY_EACH (each, found)
        review(world, *each, ecs_name_of(world, *each), log);
    ARRAY_FREE(found);
}

static void review_parent(const scrim_world *world, scrim_entity entity, const char *id, const logger *log)
{
    scrim_entity parent = GET(world, entity, transform)->parent;
    if (GET(world, parent, transform) && !stage_has(world, parent))
        log_say(log, LOG_WARNING, "%s/transform/parent: \"%s\" is a layer and not on the stage, so it matches nothing",
                id, ecs_name_of(world, parent));
}

static void review_move(const scrim_world *world, scrim_entity entity, const char *id, const logger *log)
{
    const animate *given = GET(world, entity, animate);
    if (!given->target.bits)
        log_say(log, LOG_WARNING, "%s/animate/target: it names nothing, so nothing moves", id);
    else if (GET(world, given->target, transform) && !stage_has(world, given->target))
        log_say(log, LOG_WARNING, "%s/animate/target: \"%s\" is a layer, which only its own keys can move", id,
                ecs_name_of(world, given->target));
    else if (!given->curve.bits && !axes_keyed(world, entity))
        log_say(log, LOG_WARNING, "%s/animate: it has no curve and no `transform/...` keys, so nothing moves", id);
    if (given->facing && !given->curve.bits)
        log_say(log, LOG_WARNING, "%s/animate/facing: there is no `curve` to face along", id);
}

static void review_curve(const scrim_world *world, scrim_entity entity, const char *id, const logger *log)
{
    const spline *line = GET(world, entity, stage_curve)->line;
    if (line && spline_length(line) == 0)
        log_say(log, LOG_WARNING, "%s/curve/points: a curve needs two different points to lead anywhere", id);
}

void stage_review(const scrim_world *world, const logger *log)
{
    review_each(world, "transform", review_parent, log);
    review_each(world, "animate", review_move, log);
    review_each(world, "curve", review_curve, log);
    lights_review(world, log);
}

static bool has_thrown_routing(const scrim_world *world)
{
    entity_list routings = {0};
    entities_with(world, "routing", &routings);
    bool thrown = false;
    ARRAY_EACH (each, routings)
        thrown |= routing_is_thrown(GET(world, *each, routing));
    ARRAY_FREE(routings);
    return thrown;
}

static bool reaches_by_uvs(const scrim_world *world, scrim_entity canvas, scrim_entity surface)
{
    const routing *given = canvas.bits ? GET(world, canvas, routing) : NULL;
    bool reaches = !canvas.bits || canvas.bits == surface.bits;
    for (size_t i = 0; given && !routing_is_thrown(given) && i < routing_list_count(given); i++)
        reaches |= routing_list_item(given, i).screen.bits == surface.bits;
    return reaches;
}

/* One colour is the same wherever it is read, so a solid needs no UVs. */
static void review_unthrown_layers(const scrim_world *world, scrim_entity surface, const char *id, const logger *log)
{
    entity_list layers = {0};
    entities_with(world, "route", &layers);
    const char *first = NULL;
    size_t count = 0;
    ARRAY_EACH (each, layers) {
        if (!GET(world, *each, solid) && reaches_by_uvs(world, GET(world, *each, route)->to, surface) && !count++)
            first = ecs_name_of(world, *each);
    }
    ARRAY_FREE(layers);
    if (count)
        log_say(log, LOG_WARNING,
                "%s/route/to: \"%s\" has no UVs, so this layer has no place on it; send it to a perspective or "
                "parallel routing%s",
                first, id, count > 1 ? ", and the others like it too" : "");
}

static void review_uvs(const scrim_world *world, scrim_entity entity, const char *id, const logger *log)
{
    const mesh *shape = stage_mesh(world, entity);
    if (!shape || shape->has_uvs)
        return;
    if (has_thrown_routing(world))
        review_unthrown_layers(world, entity, id, log);
    else
        log_say(log, LOG_WARNING,
                "%s/screen/model: its mesh has no UVs, so the picture has no place on it; export the model with UVs, "
                "or list the screen in a perspective or parallel routing",
                id);
}

void stage_review_meshes(const scrim_world *world, const logger *log)
{
    review_each(world, "screen", review_uvs, log);
}
