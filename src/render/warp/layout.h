/* What both back ends work out for a PASS_WARP, and keep for as long as it holds. */
#pragma once

#include "recipe.h"
#include "warp/facets.h"
#include "warp/mask.h"

/* An axis that shrinks beyond 2:1 is sampled about once a texel across the pixel, at most this often. The taps spread
 * from the pixel's centre at 2:1 to its whole width at 2.25:1. */
#define WARP_MOST_TAPS 16

/* The dither of pixel (x, y) is (x * WARP_DITHER_X + y * WARP_DITHER_Y) mod 65536: the R2 sequence, which has little
 * energy at low frequencies, and is the same on every frame. */
#define WARP_DITHER_X 49471
#define WARP_DITHER_Y 37345

/* The constants of the formulas in plan/warp.h. */
typedef struct surface_terms {
    float limit[2];       /* u and v are drawn from 0 to this */
    float zone_scale[4];  /* the way into a zone is the distance from its side times this, */
    float zone_offset[4]; /* plus this */
    float floor;          /* the light that `lift` adds */
    float single_share;   /* of it, in the zones of one direction */
} surface_terms;

typedef struct surface_layout {
    plan_surface placed;
    const surface_shape *shape; /* holds a reference */
    int size[2];
    surface_terms terms;
    facet_list facets; /* none if it shows nothing */
    mask_image mask;
    bool new_facets, new_mask; /* since the update before */
} surface_layout;

/* Its zero value is empty. */
typedef struct warp_layout {
    warp_tone tone;
    ARRAY(surface_layout) surfaces; /* one for each input */
} warp_layout;

void warp_layout_update(warp_layout *self, const recipe *what);
void warp_layout_finish(warp_layout *self);
