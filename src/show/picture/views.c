#include "show/compose.h"

#include "base/text.h"
#include "ecs/curves.h"
#include "ecs/names.h"
#include "show/camera.h"
#include "show/output.h"
#include "show/projector.h"
#include "show/surface.h"

/* The projector or screen that an output shows, or for anything else, the entity itself. */
static scrim_entity view_source(const scrim_world *world, scrim_entity view)
{
    const output *out = GET(world, view, output);
    return out ? output_source(out) : view;
}

bool view_size(const scrim_world *world, scrim_entity view, int size[2])
{
    const output *out = GET(world, view, output);
    const screen *source = GET(world, view_source(world, view), screen);
    const projector *lamp = GET(world, view_source(world, view), projector);
    const camera *eye = GET(world, view, camera);
    if (!out && !source && !lamp && !eye)
        return false;
    source = source ? source : ecs_type_of(world, COMPONENT(screen))->defaults;
    const int32_t *own = eye ? eye->resolution : lamp ? lamp->resolution : source->resolution;
    for (int i = 0; i < 2; i++)
        size[i] = out && out->resolution[0] ? out->resolution[i] : own[i];
    return true;
}

bool view_is_opaque(const scrim_world *world, scrim_entity view)
{
    if (output_has_surfaces(world, view))
        return true;
    scrim_entity shown = view_source(world, view);
    const screen *source = GET(world, shown, screen);
    const keys *keyed = GET(world, shown, keys);
    for (size_t i = 0; keyed && i < keyed->curves.count; i++) {
        const ecs_place *place = &((const curve *)keyed->curves.items)[i].place;
        if (place->component.id == COMPONENT_screen && place->type == SCRIM_FLOAT)
            return false;
    }
    return !source || source->background[3] == 1;
}

void views_presented(const scrim_world *world, entity_list *views)
{
    entities_with(world, "output", views);
    if (!views->count)
        entities_with(world, "screen", views);
}

static void add_ids(text_buffer *out, const scrim_world *world, const entity_list *views)
{
    ARRAY_EACH (each, *views)
        text_add_format(out, "%s\"%s\"", each == views->items ? "" : ", ", ecs_name_of(world, *each));
}

bool view_choose(const scrim_world *world, const char *id, const char *option, scrim_entity *view, scrim_status *status)
{
    entity_list views = {0};
    entities_with(world, "screen", &views);
    const bool one_screen = views.count == 1;
    views_presented(world, &views);
    if (views.count > 1 && one_screen)
        entities_with(world, "screen", &views);
    *view = id ? ecs_name_find(world, id) : views.count == 1 ? views.items[0] : (scrim_entity){0};
    int size[2];
    bool good = view_size(world, *view, size);
    text_buffer known = {0};
    add_ids(&known, world, &views);
    if (!good && !views.count)
        status_set(status, "the show has no screen to render; add one, such as \"wall\": {\"screen\": {}}");
    else if (!good && id)
        status_set(status, "%s: \"%s\" is not a screen, a projector, a camera or an output; the show has %s", option,
                   id, known.data);
    else if (!good)
        status_set(status, "the show has more than one view; choose one with %s: %s", option, known.data);
    free(known.data);
    ARRAY_FREE(views);
    return good;
}
