#include "show/compose.h"

#include "color/steps.h"
#include "lettering/orders.h"
#include "picture/layer_work.h"
#include "picture/views.h"
#include "projection/work.h"

void composition_clear(composition *self)
{
    plan_clear(&self->plan);
    layer_work_clear(self->layers);
    projection_work_clear(self->projections);
    self->worn.count = 0;
    self->texts.needs.count = self->texts.draws.count = self->texts.labels_used = 0;
    self->orders.count = self->views.count = self->routings.count = self->regions.count = 0;
}

void composition_finish(composition *self)
{
    plan_finish(&self->plan);
    layer_work_destroy(self->layers);
    self->layers = NULL;
    projection_work_destroy(self->projections);
    self->projections = NULL;
    ARRAY_FREE(self->worn);
    ARRAY_FREE(self->orders);
    lettering_orders_finish(&self->texts);
    ARRAY_FREE(self->views);
    ARRAY_FREE(self->routings);
    ARRAY_FREE(self->regions);
    ARRAY_FREE(self->surfaces);
}

uint32_t compose_view(composition *self, const scrim_world *run, const scene *now, scrim_entity view)
{
    ARRAY_EACH (each, self->views)
        if (each->view.bits == view.bits)
            return each->pass;
    self->plan.linear = color_has_working_space(run);
    int size[2] = {1, 1};
    view_size(run, view, size);
    uint32_t pass = GET(run, view, output)      ? compose_output(self, run, now, view, size)
                    : GET(run, view, projector) ? compose_projector(self, run, now, view, size)
                                                : compose_screen(self, run, now, view, size);
    ARRAY_PUSH(self->views, (composed_view){view, pass});
    return pass;
}

uint32_t compose_shown(composition *self, const scrim_world *run, const scene *now, scrim_entity view)
{
    return GET(run, view, output) ? compose_view(self, run, now, view)
                                  : compose_for_output(self, run, now, view, (scrim_entity){0});
}
