#include "recipe.h"

#include <assert.h>
#include <string.h>

#include "base/shared.h"

static void add_input(recipe *self, const picture *input)
{
    ARRAY_PUSH(self->inputs, shared_retain(input));
}

static void add_rest(recipe *self, const uint8_t *details, plan_span bytes, const void *const *blocks, plan_span used)
{
    if (bytes.count) {
        ARRAY_RESERVE(self->details, bytes.count);
        memcpy(self->details.items, details + bytes.first, bytes.count);
    }
    self->details.count = bytes.count;
    for (uint32_t i = 0; i < used.count; i++)
        ARRAY_PUSH(self->blocks, shared_retain(blocks[used.first + i]));
}

static const picture *input_of(plan_input input, const frame_plan *plan, const picture *const *results,
                               size_t result_count)
{
    if (input.source == SOURCE_COLOR)
        return NULL;
    assert(input.index < (input.source == SOURCE_PASS ? result_count : plan->textures.count));
    return input.source == SOURCE_PASS ? results[input.index] : plan->textures.items[input.index];
}

void recipe_read(recipe *self, const frame_plan *plan, const plan_pass *pass, const picture *const *results)
{
    const size_t earlier = (size_t)(pass - plan->passes.items);
    self->pass = *pass;
    assert((size_t)pass->first_draw + pass->draw_count <= plan->draws.count);
    for (uint32_t i = 0; i < pass->draw_count; i++) {
        const plan_draw *draw = &plan->draws.items[pass->first_draw + i];
        ARRAY_PUSH(self->draws, *draw);
        add_input(self, input_of((plan_input){draw->source, draw->index}, plan, results, earlier));
    }
    for (uint32_t i = 0; i < pass->inputs.count; i++)
        add_input(self, input_of(plan->inputs.items[pass->inputs.first + i], plan, results, earlier));
    add_rest(self, plan->details.items, pass->details, plan->blocks.items, pass->blocks);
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
           FOUR_EQUAL(a->background, b->background) && a->draw_count == b->draw_count &&
           a->inputs.count == b->inputs.count && a->details.count == b->details.count &&
           a->blocks.count == b->blocks.count;
}

bool recipe_equal(const recipe *a, const recipe *b)
{
    if (!passes_equal(&a->pass, &b->pass) ||
        (a->details.count && memcmp(a->details.items, b->details.items, a->details.count) != 0))
        return false;
    for (size_t i = 0; i < a->blocks.count; i++)
        if (a->blocks.items[i] != b->blocks.items[i])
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
    add_rest(self, from->details.items, (plan_span){0, from->pass.details.count}, from->blocks.items,
             (plan_span){0, from->pass.blocks.count});
}

recipe recipe_stand_in(const recipe *missing, plan_draw *room)
{
    const int width = missing->pass.width, height = missing->pass.height;
    const uint32_t count = missing->inputs.count > 0;
    *room = (plan_draw){SOURCE_TEXTURE, .to_source = {.xx = 1.0 / width, .yy = 1.0 / height}, .crop = {0, 0, 1, 1},
                        .opacity = 1};
    return (recipe){.pass = {PASS_COMPOSITE, .width = width, .height = height, .draw_count = count},
                    .draws = {room, count},
                    .inputs = {missing->inputs.items, count}};
}

void recipe_clear(recipe *self)
{
    ARRAY_EACH (input, self->inputs)
        shared_release(*input);
    ARRAY_EACH (block, self->blocks)
        shared_release(*block);
    self->pass = (plan_pass){0};
    self->draws.count = self->inputs.count = self->details.count = self->blocks.count = 0;
}

void recipe_finish(recipe *self)
{
    recipe_clear(self);
    ARRAY_FREE(self->draws);
    ARRAY_FREE(self->inputs);
    ARRAY_FREE(self->details);
    ARRAY_FREE(self->blocks);
}
