/* PASS_WARP: an output's surfaces, drawn in order over black.
 *
 * Inputs: one pass for each surface. Details: a warp_tone, then a plan_surface for each. Blocks: a surface_shape, or
 * null, for each.
 *
 * A surface's own (u, v) runs from 0 to 1. It goes through the shape's grid, if there is one, and then onto the
 * corners: projectively, or bilinearly if they are not convex. A channel c of the source, over black, becomes
 *
 *     c' = brightness * c^(1 / tone's gamma)
 *     light = c'^gamma * ramp * (1 - lift^gamma) + share * lift^gamma
 *
 * and then light^(1 / gamma), dithered to 8 bits. `ramp` is the product of 3t^2 - 2t^3 for each zone of `edges` that
 * the pixel is t of the way into. `share` is 1 outside the zones and 0 in them. But a surface with zones both across
 * and down meets three others at a corner, and has a share of 1/3 where it is in the zones of only one direction. */
#pragma once

#include <stdint.h>

/* Corners, and the points of grids and masks, lie within this of zero. */
#define SURFACE_REACH 10

typedef struct warp_tone {
    float brightness, gamma;
    uint32_t keeps_alpha; /* the only surface fills the pass 1:1, and replaces the black */
} warp_tone;

typedef struct plan_surface {
    float corners[8]; /* top left, top right, bottom right and bottom left, as parts of the pass */
    float region[4];  /* x, y, width and height, as parts of the source. What lies past its edge is not drawn */
    float edges[4];   /* left, right, top and bottom, as parts of the surface */
    float gamma, lift;
    uint32_t smooth; /* the grid is a Catmull-Rom spline, and not bilinear */
    uint32_t exact;  /* texels fall on pixels, and are not filtered */
} plan_surface;

/* A polygon that hides what is in it, by the even-odd rule. Only what is in some inverted one shows, if there is any.
 */
typedef struct shape_mask {
    uint32_t first_point, point_count;
    uint32_t inverted;
    float feather; /* the width of its soft edge, in pixels */
} shape_mask;

/* What of a surface is too long to compare. */
typedef struct surface_shape {
    int columns, rows;             /* of points: at least 2 each, or zeros */
    const float (*grid)[2];        /* row by row, in the surface's unit square */
    const shape_mask *masks;       /* these and their points are plain data */
    const float (*mask_points)[2]; /* as parts of the pass */
    uint32_t mask_count, mask_point_count;
} surface_shape;
