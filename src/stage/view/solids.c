/* Screens and props, and the batches that they are drawn in. */
#include "view/listing.h"

#include <cglm/box.h>
#include <string.h>

void listing_add_solid(view_lister *self, view_batch batch, mat4 matrix, const float color[3], bool selected)
{
    loose_solid added = {batch, {.color = {color[0], color[1], color[2]}, selected}, (uint32_t)self->loose.count};
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            added.instance.to_stage[row][column] = matrix[column][row];
    ARRAY_PUSH(self->loose, added);
    self->list.has_selection |= selected;
}

/* False if it is not to be seen. Otherwise it is the last of `screens`. */
static bool place(view_lister *self, scrim_entity entity)
{
    const size_t before = self->screens.count;
    stage_targets_add(&self->screens, self->now, entity);
    if (self->screens.count == before)
        return false;
    glm_aabb_merge(self->bounds, ARRAY_LAST(self->screens).bounds, self->bounds);
    return true;
}

static plan_span add_coats(view_lister *self, scrim_entity owner)
{
    plan_span span = {(uint32_t)self->list.coats.count};
    ARRAY_EACH (each, self->pictures->list) {
        if (each->owner.bits != owner.bits || span.count == VIEW_MOST_COATS)
            continue;
        view_coat added = {each->shown, each->worn.thrown, .mode = each->worn.mode, .share = each->worn.share};
        memcpy(added.to_canvas, each->worn.to_canvas, sizeof added.to_canvas);
        memcpy(added.outside, each->worn.outside, sizeof added.outside);
        ARRAY_PUSH(self->list.coats, added);
        span.count++;
    }
    return span;
}

/* In the legend's own colour, whatever light there is. */
static bool add_stressed(view_lister *self, stage_solid *placed)
{
    vec3 color;
    if (!listing_stress_color(self, placed->entity, color))
        return false;
    listing_add_solid(self, (view_batch){VIEW_MARKER, placed->mesh}, placed->matrix, color,
                      listing_is_selected(self, placed->entity));
    return true;
}

static void add_screen(view_lister *self, stage_solid *placed)
{
    if (add_stressed(self, placed))
        return;
    const screen *given = GET(self->now.world, placed->entity, screen);
    const view_batch batch = {given->kind == SCREEN_LED ? VIEW_LED : VIEW_FABRIC, placed->mesh,
                              .coats = add_coats(self, placed->entity),
                              .pixels = (float)given->resolution[0] * (float)given->resolution[1]};
    listing_add_solid(self, batch, placed->matrix, GLM_VEC3_ONE, listing_is_selected(self, placed->entity));
}

static void add_prop(view_lister *self, stage_solid *placed)
{
    if (add_stressed(self, placed))
        return;
    prop given = {0};
    STAGE_READ(self->now, placed->entity, prop, &given);
    listing_add_solid(self, (view_batch){VIEW_MATTE, placed->mesh}, placed->matrix, given.color,
                      listing_is_selected(self, placed->entity));
}

void list_screens_and_props(view_lister *self)
{
    self->loose.count = self->screens.count = 0;
    glm_aabb_invalidate(self->bounds);
    entities_find(self->now.world, "prop", &self->found);
    ARRAY_EACH (each, self->found)
        if (place(self, *each))
            add_prop(self, &self->screens.items[--self->screens.count].solid);
    entities_find(self->now.world, "screen", &self->found);
    ARRAY_EACH (each, self->found)
        if (place(self, *each))
            add_screen(self, &ARRAY_LAST(self->screens).solid);
    if (!self->loose.count)
        memset(self->bounds, 0, sizeof self->bounds);
}

/* Zero if they can be drawn together. */
static int compare_batches(const view_batch *a, const view_batch *b)
{
    const uint32_t coats[2] = {a->coats.count ? a->coats.first + 1 : 0, b->coats.count ? b->coats.first + 1 : 0};
    return a->shader != b->shader ? COMPARE(a->shader, b->shader)
           : a->mesh != b->mesh   ? COMPARE((uintptr_t)a->mesh, (uintptr_t)b->mesh)
                                  : COMPARE(coats[0], coats[1]);
}

static int compare_loose(const void *first, const void *second)
{
    const loose_solid *a = first, *b = second;
    const int by_batch = compare_batches(&a->batch, &b->batch);
    return by_batch ? by_batch : COMPARE(a->order, b->order);
}

/* Which of two faces in one plane is seen must not depend on the addresses of their meshes. */
static int compare_drawn(const void *first, const void *second, const void *context)
{
    const view_batch *a = first, *b = second;
    const loose_solid *loose = context;
    return a->shader != b->shader ? COMPARE(a->shader, b->shader)
                                  : COMPARE(loose[a->instances.first].order, loose[b->instances.first].order);
}

void listing_make_batches(view_lister *self)
{
    view_list *list = &self->list;
    ARRAY_SORT(self->loose, compare_loose);
    ARRAY_EACH (each, self->loose) {
        if (!list->batches.count || compare_batches(&ARRAY_LAST(list->batches), &each->batch)) {
            each->batch.instances.first = (uint32_t)list->instances.count;
            ARRAY_PUSH(list->batches, each->batch);
        }
        ARRAY_LAST(list->batches).instances.count++;
        ARRAY_PUSH(list->instances, each->instance);
    }
    memory_sort(list->batches.items, list->batches.count, sizeof(view_batch), compare_drawn, self->loose.items);
}
