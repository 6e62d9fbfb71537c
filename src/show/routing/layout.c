#include "routing/layout.h"

/* No more tiles are laid beyond this, so that no sum overflows. */
enum { LONGEST_CANVAS = 1 << 30 };

const char *routing_list_name(const routing *given)
{
    return given->kind == ROUTING_FEED ? "regions" : "screens";
}

size_t routing_list_count(const routing *given)
{
    return given->kind == ROUTING_FEED ? given->regions.count : given->screens.count;
}

region routing_list_item(const routing *given, size_t index)
{
    if (given->kind == ROUTING_FEED)
        return ((const region *)given->regions.items)[index];
    return (region){((const scrim_entity *)given->screens.items)[index], .name = ""};
}

bool region_on_canvas(const region *part, const int canvas[2], int bounds[4])
{
    for (int axis = 0; axis < 2; axis++) {
        bounds[axis] = MAX(part->rect[axis], 0);
        bounds[axis + 2] = MIN(part->rect[axis] + part->rect[axis + 2], canvas[axis]);
    }
    return bounds[0] < bounds[2] && bounds[1] < bounds[3];
}

static bool has_screen(const region_list *regions, size_t first, scrim_entity wanted)
{
    for (size_t i = first; i < regions->count; i++)
        if (regions->items[i].screen.bits == wanted.bits)
            return true;
    return false;
}

static void add_tile(region *tile, routing_axis along, int canvas[2])
{
    routing_axis across = along == AXIS_X ? AXIS_Y : AXIS_X;
    tile->rect[along] = canvas[along];
    canvas[along] += tile->rect[along + 2];
    canvas[across] = MAX(canvas[across], tile->rect[across + 2]);
}

void routing_lay_out(const scrim_world *world, const routing *given, region_list *regions, int canvas[2])
{
    for (int axis = 0; axis < 2; axis++)
        canvas[axis] = given->kind == ROUTING_FEED || routing_is_thrown(given) ? given->resolution[axis] : 0;
    const size_t first = regions->count;
    for (size_t i = 0; i < routing_list_count(given) && canvas[given->axis] < LONGEST_CANVAS; i++) {
        region part = routing_list_item(given, i);
        const screen *target = GET(world, part.screen, screen);
        if (!target || has_screen(regions, first, part.screen))
            continue;
        if (given->kind != ROUTING_FEED) {
            const int32_t *size = routing_is_thrown(given) ? given->resolution : target->resolution;
            part.rect[2] = size[0];
            part.rect[3] = size[1];
        }
        if (given->kind == ROUTING_TILED)
            add_tile(&part, given->axis, canvas);
        ARRAY_PUSH(*regions, part);
    }
}
