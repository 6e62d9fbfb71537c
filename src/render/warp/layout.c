#include "warp/layout.h"

#include <assert.h>
#include <math.h>
#include <string.h>

#include "base/shared.h"

static surface_terms terms_of(const plan_surface *placed)
{
    const float *edges = placed->edges;
    const bool both_ways = edges[0] + edges[1] > 0 && edges[2] + edges[3] > 0;
    surface_terms terms = {.floor = powf(placed->lift, placed->gamma), .single_share = both_ways ? 1.0F / 3 : 0};
    for (int i = 0; i < 2; i++) {
        const float room = 1 - placed->region[i], extent = placed->region[i + 2];
        terms.limit[i] = extent <= 0 ? 0 : extent < room + 1e-6F ? 1 : room / extent;
    }
    for (int i = 0; i < 4; i++) {
        terms.zone_scale[i] = edges[i] > 1e-6F ? 1 / edges[i] : 0;
        terms.zone_offset[i] = terms.zone_scale[i] > 0 ? 0 : 1;
    }
    return terms;
}

static bool is_empty(const surface_terms *terms)
{
    return !(terms->limit[0] > 0 && terms->limit[1] > 0);
}

static bool has_moved(const surface_layout *self, const plan_surface *placed, const surface_shape *shape)
{
    bool moved = self->shape != shape || self->placed.smooth != placed->smooth;
    for (size_t i = 0; i < COUNT_OF(placed->corners); i++)
        moved |= self->placed.corners[i] != placed->corners[i];
    return moved;
}

static void update_surface(surface_layout *self, const plan_surface *placed, const surface_shape *shape,
                           const int size[2])
{
    const surface_terms terms = terms_of(placed);
    const bool resized = self->size[0] != size[0] || self->size[1] != size[1];
    self->new_facets = resized || has_moved(self, placed, shape) || is_empty(&terms) != is_empty(&self->terms);
    self->new_mask = resized || !masks_equal(self->shape, shape);
    if (is_empty(&terms))
        self->facets.count = 0;
    else if (self->new_facets)
        facets_make(&self->facets, placed, shape, size);
    if (self->new_mask)
        mask_image_make(&self->mask, shape, size);
    shared_retain(shape);
    shared_release(self->shape);
    self->shape = shape;
    self->placed = *placed;
    self->terms = terms;
    memcpy(self->size, size, sizeof self->size);
}

static void drop_surfaces_from(warp_layout *self, size_t first)
{
    while (self->surfaces.count > first) {
        surface_layout *last = &self->surfaces.items[--self->surfaces.count];
        shared_release(last->shape);
        facets_finish(&last->facets);
        mask_image_finish(&last->mask);
    }
}

void warp_layout_update(warp_layout *self, const recipe *what)
{
    const size_t count = what->blocks.count;
    assert(what->pass.inputs.count == count && what->details.count == sizeof(warp_tone) + count * sizeof(plan_surface));
    const warp_tone *tone = (const warp_tone *)what->details.items;
    const plan_surface *placed = (const plan_surface *)(tone + 1);
    self->tone = *tone;
    drop_surfaces_from(self, count);
    for (size_t i = 0; i < count; i++) {
        if (i == self->surfaces.count)
            ARRAY_PUSH(self->surfaces, (surface_layout){0});
        update_surface(&self->surfaces.items[i], &placed[i], what->blocks.items[i],
                       (int[2]){what->pass.width, what->pass.height});
    }
}

void warp_layout_finish(warp_layout *self)
{
    drop_surfaces_from(self, 0);
    ARRAY_FREE(self->surfaces);
}
