#include "picture/surfaces.h"

#include <math.h>
#include <string.h>

#include "ecs/names.h"
#include "geometry/quad.h"

uint32_t compose_stretch(composition *self, uint32_t source, uint64_t key, const int size[2])
{
    frame_plan *plan = &self->plan;
    if (plan->passes.items[source].width == size[0] && plan->passes.items[source].height == size[1])
        return source;
    uint32_t pass = plan_add_pass(plan, PASS_COMPOSITE, key, size);
    plan->passes.items[pass].draw_count = 1;
    ARRAY_PUSH(plan->draws, (plan_draw){.source = SOURCE_PASS,
                                        .index = source,
                                        .to_source = {.xx = 1.0 / size[0], .yy = 1.0 / size[1]},
                                        .crop = {0, 0, 1, 1},
                                        .opacity = 1});
    return pass;
}

typedef struct lister {
    composition *self;
    const scrim_world *run;
} lister;

static void list_surface(void *context, scrim_entity entity)
{
    const lister *work = context;
    composed_surface listed = {entity};
    if (LIVE_READ(work->run, entity, surface, live_key_time(work->run, entity), &listed.settings))
        ARRAY_PUSH(work->self->surfaces, listed);
}

static int compare_order(const void *a, const void *b, const void *run)
{
    const composed_surface *first = a, *second = b;
    if (first->settings.z != second->settings.z)
        return first->settings.z < second->settings.z ? -1 : 1;
    return strcmp(ecs_name_of(run, first->entity), ecs_name_of(run, second->entity));
}

void surfaces_list(composition *self, const scrim_world *run, scrim_entity view)
{
    self->surfaces.count = 0;
    output_visit_surfaces(run, view, list_surface, &(lister){self, run});
    memory_sort(self->surfaces.items, self->surfaces.count, sizeof(composed_surface), compare_order, run);
}

void surfaces_list_whole(composition *self, const scrim_world *run, uint32_t source)
{
    const surface *whole = ecs_type_of(run, COMPONENT(surface))->defaults;
    self->surfaces.count = 0;
    ARRAY_PUSH(self->surfaces, (composed_surface){.settings = *whole, .source = source});
}

/* The warp filters a pixel's whole footprint, tap by tap. From 8:1 it is cheaper to shrink the source first, by a power
 * of two so that its size holds still while the corners move. */
static int shrunk_side(int side, double part, double pixels)
{
    double shrink = side * part / fmax(pixels, 1);
    return shrink < 8 ? side : (int)ceil(side / exp2(floor(log2(shrink / 2))));
}

static void shrink_source(composition *self, composed_surface *each, uint64_t key, const int size[2])
{
    const plan_pass *source = &self->plan.passes.items[each->source];
    const quad placed = quad_scaled(each->settings.corners, size);
    const int wanted[2] = {shrunk_side(source->width, each->settings.region[2], quad_side(&placed, 0)),
                           shrunk_side(source->height, each->settings.region[3], quad_side(&placed, 1))};
    each->source = compose_stretch(self, each->source, plan_key(key, each->entity.bits), wanted);
}

static void add_surface(frame_plan *plan, const composed_surface *each, const int size[2])
{
    const surface *settings = &each->settings;
    const plan_pass *source = &plan->passes.items[each->source];
    plan_surface drawn = {.gamma = settings->gamma,
                          .lift = settings->lift,
                          .smooth = settings->smooth,
                          .exact = surface_is_exact(settings, (int[2]){source->width, source->height}, size)};
    memcpy(drawn.corners, settings->corners, sizeof drawn.corners);
    memcpy(drawn.region, settings->region, sizeof drawn.region);
    memcpy(drawn.edges, settings->edges, sizeof drawn.edges);
    plan_add_input(plan, SOURCE_PASS, each->source);
    plan_add_details(plan, &drawn, sizeof drawn);
    plan_add_block(plan, settings->shape);
}

uint32_t surfaces_add_passes(composition *self, uint64_t key, const int size[2], warp_tone tone)
{
    ARRAY_EACH (each, self->surfaces)
        if (each->settings.visible)
            shrink_source(self, each, key, size);
    uint32_t pass = plan_add_pass(&self->plan, PASS_WARP, key, size);
    plan_add_details(&self->plan, &tone, sizeof tone);
    ARRAY_EACH (each, self->surfaces)
        if (each->settings.visible)
            add_surface(&self->plan, each, size);
    return pass;
}
