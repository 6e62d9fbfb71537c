#include "plan/excerpt.h"

#include "base/shared.h"

static uint32_t add_texture(plan_excerpt *self, const picture *texture)
{
    ARRAY_PUSH(self->plan.textures, shared_retain(texture));
    return (uint32_t)self->plan.textures.count - 1;
}

static plan_pass *begin_pass(plan_excerpt *self, pass_kind kind, const plan_pass *like)
{
    plan_add_pass(&self->plan, kind, plan_key(kind, self->kind_counts[kind]++), (int[]){like->width, like->height});
    return &ARRAY_LAST(self->plan.passes);
}

static void add_result(plan_excerpt *self, const plan_pass *pass, const picture *result)
{
    begin_pass(self, PASS_HOLD, pass);
    plan_add_input(&self->plan, SOURCE_TEXTURE, add_texture(self, result));
    plan_add_details(&self->plan, &(bool){false}, sizeof(bool));
}

static uint32_t index_here(plan_excerpt *self, const frame_plan *whole, plan_source source, uint32_t index)
{
    if (source == SOURCE_TEXTURE)
        return add_texture(self, whole->textures.items[index]);
    return source == SOURCE_PASS ? self->places.items[index] - 1 : 0;
}

static void add_copy(plan_excerpt *self, const excerpt_source *whole, const plan_pass *pass)
{
    const frame_plan *from = whole->plan;
    for (uint32_t i = pass->first_draw; i < pass->first_draw + pass->draw_count; i++)
        if (from->draws.items[i].source == SOURCE_PASS)
            plan_excerpt_add(self, whole, from->draws.items[i].index);
    for (uint32_t i = pass->inputs.first; i < pass->inputs.first + pass->inputs.count; i++)
        if (from->inputs.items[i].source == SOURCE_PASS)
            plan_excerpt_add(self, whole, from->inputs.items[i].index);

    plan_pass *copy = begin_pass(self, pass->kind, pass);
    copy->draw_count = pass->draw_count;
    for (int i = 0; i < 4; i++)
        copy->background[i] = pass->background[i];
    for (uint32_t i = 0; i < pass->draw_count; i++) {
        plan_draw draw = from->draws.items[pass->first_draw + i];
        draw.index = index_here(self, from, draw.source, draw.index);
        ARRAY_PUSH(self->plan.draws, draw);
    }
    for (uint32_t i = 0; i < pass->inputs.count; i++) {
        const plan_input input = from->inputs.items[pass->inputs.first + i];
        plan_add_input(&self->plan, input.source, index_here(self, from, input.source, input.index));
    }
    if (pass->details.count)
        plan_add_details(&self->plan, from->details.items + pass->details.first, pass->details.count);
    for (uint32_t i = 0; i < pass->blocks.count; i++)
        plan_add_block(&self->plan, from->blocks.items[pass->blocks.first + i]);
}

uint32_t plan_excerpt_add(plan_excerpt *self, const excerpt_source *whole, uint32_t pass)
{
    while (self->places.count <= pass)
        ARRAY_PUSH(self->places, 0);
    if (!self->places.items[pass]) {
        const plan_pass *wanted = &whole->plan->passes.items[pass];
        /* Depths are laid out as the back end that drew them likes. */
        const picture *result = wanted->kind == PASS_DEPTH ? NULL : whole->result(whole->context, pass);
        if (result)
            add_result(self, wanted, result);
        else
            add_copy(self, whole, wanted);
        self->plan.linear = whole->plan->linear;
        self->places.items[pass] = (uint32_t)self->plan.passes.count;
    }
    return self->places.items[pass] - 1;
}

void plan_excerpt_clear(plan_excerpt *self)
{
    plan_clear(&self->plan);
    self->places.count = 0;
    for (size_t i = 0; i < COUNT_OF(self->kind_counts); i++)
        self->kind_counts[i] = 0;
}

void plan_excerpt_finish(plan_excerpt *self)
{
    plan_finish(&self->plan);
    ARRAY_FREE(self->places);
}
