#include "cpu/recipe.h"

#include <assert.h>

#include "base/shared.h"

static void add_input(recipe *self, const picture *input)
{
    ARRAY_PUSH(self->inputs, shared_retain(input));
}

static const picture *input_of(const plan_draw *draw, const frame_plan *plan, const picture *const *results,
                               size_t result_count)
{
    if (draw->source == SOURCE_COLOR)
        return NULL;
    assert(draw->index < (draw->source == SOURCE_PASS ? result_count : plan->textures.count));
    return draw->source == SOURCE_PASS ? results[draw->index] : plan->textures.items[draw->index];
}

void recipe_read(recipe *self, const frame_plan *plan, const plan_pass *pass, const picture *const *results)
{
    const size_t earlier = (size_t)(pass - plan->passes.items);
    self->pass = *pass;
    if (pass->kind == PASS_MIX) {
        const uint32_t ends[] = {pass->from, pass->to};
        for (size_t i = 0; i < COUNT_OF(ends); i++) {
            assert(ends[i] < earlier && results[ends[i]]->width == pass->width &&
                   results[ends[i]]->height == pass->height);
            add_input(self, results[ends[i]]);
        }
        return;
    }
    assert((size_t)pass->first_draw + pass->draw_count <= plan->draws.count);
    for (uint32_t i = 0; i < pass->draw_count; i++) {
        const plan_draw *draw = &plan->draws.items[pass->first_draw + i];
        ARRAY_PUSH(self->draws, *draw);
        add_input(self, input_of(draw, plan, results, earlier));
    }
}

#define FOUR_EQUAL(a, b) ((a)[0] == (b)[0] && (a)[1] == (b)[1] && (a)[2] == (b)[2] && (a)[3] == (b)[3])

static bool maps_equal(const affine *a, const affine *b)
{
    return a->xx == b->xx && a->xy == b->xy && a->x0 == b->x0 && a->yx == b->yx && a->yy == b->yy && a->y0 == b->y0;
}

/* Indices are left out: they shift when another pass changes. */
static bool draws_equal(const plan_draw *a, const plan_draw *b)
{
    return a->source == b->source && FOUR_EQUAL(a->color, b->color) && a->alpha == b->alpha &&
           maps_equal(&a->to_source, &b->to_source) && FOUR_EQUAL(a->crop, b->crop) &&
           FOUR_EQUAL(a->scissor, b->scissor) && a->opacity == b->opacity && a->mode == b->mode;
}

static bool passes_equal(const plan_pass *a, const plan_pass *b)
{
    return a->kind == b->kind && a->width == b->width && a->height == b->height &&
           FOUR_EQUAL(a->background, b->background) && a->amount == b->amount;
}

bool recipe_equal(const recipe *a, const recipe *b)
{
    if (!passes_equal(&a->pass, &b->pass) || a->inputs.count != b->inputs.count)
        return false;
    for (size_t i = 0; i < a->inputs.count; i++)
        if (a->inputs.items[i] != b->inputs.items[i])
            return false;
    for (size_t i = 0; i < a->draws.count; i++)
        if (!draws_equal(&a->draws.items[i], &b->draws.items[i]))
            return false;
    return true;
}

void recipe_copy(recipe *self, const recipe *from)
{
    self->pass = from->pass;
    for (size_t i = 0; i < from->draws.count; i++)
        ARRAY_PUSH(self->draws, from->draws.items[i]);
    for (size_t i = 0; i < from->inputs.count; i++)
        add_input(self, from->inputs.items[i]);
}

void recipe_clear(recipe *self)
{
    ARRAY_EACH (input, self->inputs)
        shared_release(*input);
    self->pass = (plan_pass){0};
    self->draws.count = self->inputs.count = 0;
}

void recipe_finish(recipe *self)
{
    recipe_clear(self);
    ARRAY_FREE(self->draws);
    ARRAY_FREE(self->inputs);
}
