#include "projection/work.h"

#include <string.h>

projection_work *projection_work_of(composition *self)
{
    if (!self->projections)
        self->projections = NEW(projection_work);
    return self->projections;
}

void projection_work_clear(projection_work *self)
{
    if (!self)
        return;
    self->staged = false;
    self->lamps.count = self->screens.count = self->painted.count = self->keys.count = 0;
}

void projection_work_destroy(projection_work *self)
{
    if (!self)
        return;
    ARRAY_FREE(self->lamps);
    ARRAY_FREE(self->screens);
    ARRAY_FREE(self->painted);
    ARRAY_FREE(self->keys);
    ARRAY_FREE(self->targets);
    ARRAY_FREE(self->casters);
    ARRAY_FREE(self->partners);
    ARRAY_FREE(self->passes);
    ARRAY_FREE(self->coats);
    ARRAY_FREE(self->placed);
    free(self);
}

bool standing_of(const scrim_world *run, scrim_entity screen_entity, standing *placed, bool *visible)
{
    stage_solid solid_screen;
    if (!stage_solid_of((stage_state){run}, screen_entity, &solid_screen))
        return false;
    *placed = (standing){screen_entity, solid_screen.mesh};
    memcpy(placed->to_stage, solid_screen.matrix, sizeof placed->to_stage);
    *visible = solid_screen.visible;
    return true;
}

projection_work *projection_work_staged(composition *self, const scrim_world *run, const scene *now)
{
    projection_work *work = projection_work_of(self);
    if (work->staged)
        return work;
    work->staged = true;
    ARRAY_EACH (each, now->projectors) {
        lamp lit = {*each, .shadow = NO_PASS};
        if (projector_beam((stage_state){run}, *each, &lit.settings, &lit.beam) && lit.settings.enabled)
            ARRAY_PUSH(work->lamps, lit);
    }
    ARRAY_EACH (each, now->screens) {
        standing placed;
        bool visible;
        if (standing_of(run, *each, &placed, &visible) && visible)
            ARRAY_PUSH(work->screens, placed);
    }
    return work;
}

uint64_t projection_next_key(projection_work *self, scrim_entity owner, projection_part part)
{
    const uint64_t whole = plan_key(plan_key(owner.bits, UINT64_C(0x70726f6a) << 32), part);
    ARRAY_EACH (each, self->keys)
        if (each->whole == whole)
            return plan_key(whole, ++each->count);
    ARRAY_PUSH(self->keys, (key_count){whole});
    return plan_key(whole, 0);
}

uint32_t projection_add_pass(frame_plan *plan, pass_kind kind, uint64_t key, projection_head head,
                             const dressed *surfaces, size_t count)
{
    const lens *ideal = &head.beam.optics.ideal;
    const uint32_t pass = plan_add_pass(plan, kind, key, (int[2]){(int)ideal->width, (int)ideal->height});
    head.surface_count = (uint32_t)count;
    plan_add_details(plan, &head, sizeof head);
    for (size_t i = 0; i < count; i++) {
        const dressed *each = &surfaces[i];
        projection_surface surface = {.mapping = each->mapping};
        memcpy(surface.to_stage, each->screen->to_stage, sizeof surface.to_stage);
        if (each->mapping == MAPPING_THROWN) {
            memcpy(surface.to_canvas, each->worn.to_canvas, sizeof surface.to_canvas);
            memcpy(surface.outside, each->worn.outside, sizeof surface.outside);
        }
        plan_add_details(plan, &surface, sizeof surface);
        plan_add_block(plan, each->screen->mesh);
        if (kind == PASS_PROJECT)
            plan_add_input(plan, head.style == PROJECT_WIRE ? SOURCE_COLOR : SOURCE_PASS, each->worn.pass);
    }
    return pass;
}

plan_draw projection_whole_draw(const frame_plan *plan, uint32_t pass, blend_mode mode, float opacity)
{
    const plan_pass *drawn = &plan->passes.items[pass];
    return (plan_draw){.source = SOURCE_PASS,
                       .index = pass,
                       .to_source = {.xx = 1.0 / drawn->width, .yy = 1.0 / drawn->height},
                       .crop = {0, 0, 1, 1},
                       .opacity = opacity,
                       .mode = mode};
}
