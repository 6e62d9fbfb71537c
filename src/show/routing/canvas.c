#include "routing/canvas.h"

#include <math.h>

#include "routing/layout.h"

static const composed_routing *laid_out(composition *self, const scrim_world *run, scrim_entity entity)
{
    ARRAY_EACH (each, self->routings)
        if (each->routing.bits == entity.bits)
            return each;
    const routing *given = GET(run, entity, routing);
    if (!given)
        return NULL;
    composed_routing laid = {.routing = entity, .first_region = self->regions.count};
    routing_lay_out(run, given, &self->regions, laid.canvas);
    laid.region_count = self->regions.count - laid.first_region;
    ARRAY_PUSH(self->routings, laid);
    return &ARRAY_LAST(self->routings);
}

static bool view_through(const region *part, const int canvas[2], const int screen_size[2], canvas_view *view)
{
    const int32_t *rect = part->rect;
    const double step[2] = {(double)rect[2] / screen_size[0], (double)rect[3] / screen_size[1]};
    *view = (canvas_view){.screen = part->screen,
                          .size = {canvas[0], canvas[1]},
                          .from_screen = {.xx = step[0], .x0 = rect[0], .yy = step[1], .y0 = rect[1]}};
    if (!region_on_canvas(part, canvas, view->seen))
        return false;
    for (int side = 0; side < 4; side++)
        view->scissor[side] = (int)lround((view->seen[side] - rect[side % 2]) / step[side % 2]);
    return view->scissor[0] < view->scissor[2] && view->scissor[1] < view->scissor[3];
}

canvas_view canvas_view_whole(const int canvas[2], const int size[2])
{
    canvas_view view;
    view_through(&(region){.rect = {0, 0, canvas[0], canvas[1]}}, canvas, size, &view);
    return view;
}

bool canvas_view_of(composition *self, const scrim_world *run, scrim_entity to, scrim_entity screen_entity,
                    const int screen_size[2], canvas_view *view)
{
    if (to.bits == screen_entity.bits)
        return view_through(&(region){.screen = to, .rect = {0, 0, screen_size[0], screen_size[1]}}, screen_size,
                            screen_size, view);
    const composed_routing *laid = laid_out(self, run, to);
    for (size_t i = 0; laid && i < laid->region_count; i++) {
        const region *part = &self->regions.items[laid->first_region + i];
        if (part->screen.bits == screen_entity.bits)
            return view_through(part, laid->canvas[0] ? laid->canvas : screen_size, screen_size, view);
    }
    return false;
}
