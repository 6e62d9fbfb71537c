/* What a projection keeps, and the inner loops that work on it.
 *
 * A triangle is never moved to where the lens would bend it. Each pixel has a direction (x, y), in which a triangle's
 * edges, its depth and its place in a picture are all planes. So every pixel is a ray cast, however coarse the mesh. */
#pragma once

#include <stdatomic.h>

#include "cpu/kernels.h"
#include "projection/partners.h"
#include "projection/rays.h"

#define PATCH_WIDTH 128
#define PATCH_HEIGHT RAY_CELL
#define PATCH_GROUPS (PATCH_WIDTH / GROUP)

/* The directions of a patch of pixels. Each range is widened by half a pixel. */
typedef struct patch_rays {
    float x[PATCH_HEIGHT][PATCH_WIDTH], y[PATCH_HEIGHT][PATCH_WIDTH];
    float group_low[PATCH_GROUPS], group_high[PATCH_GROUPS]; /* of x */
    float row_low[PATCH_HEIGHT], row_high[PATCH_HEIGHT];     /* of y */
    float bounds[4];
    float step[2]; /* from one pixel to the next */
} patch_rays;

/* The numbers of a triangle that a pixel needs. A plane is three: times x, times y, and times 1. */
enum {
    TERM_NEARNESS = 0, /* the plane of 1 / z */
    TERM_S = 3,        /* (s / q, t / q) is a place among the picture's texels */
    TERM_T = 6,
    TERM_Q = 9,
    TERM_WIDTH = 12, /* of the picture */
    TERM_HEIGHT,
    TERM_SURFACE, /* from 1 */
    TERM_MAPPING,
    TERM_FIRST, /* the first triangle of its surface, and the last */
    TERM_LAST,
    TERM_COUNT
};

/* The first of a list is what a ray that hits nothing gets. */
typedef struct triangle {
    float edges[3][3]; /* planes of the distance inside each edge */
    float terms[TERM_COUNT];
} triangle;

typedef struct triangle_box {
    float bounds[4];
} triangle_box;

/* Some of the triangles, in order. */
typedef struct triangle_pick {
    const triangle *all;
    const triangle_box *boxes;
    uint32_t *picked;
    size_t count;
    float most_nearness;
} triangle_pick;

/* The nearest triangle for each pixel, and its 1 / z. A pixel's four neighbours can be read. */
typedef struct hit_rows {
    int32_t *ids;
    float *nearness;
    ptrdiff_t stride;
} hit_rows;

/* A picture is halved up to this many times along each axis, less one. Each result is a level, and has a slot. */
#define LEVELS_A_SIDE 8
#define SLOT_OUTSIDE (LEVELS_A_SIDE * LEVELS_A_SIDE)
#define SLOTS_A_SURFACE (SLOT_OUTSIDE + 1)
#define SLOT_WHITE 1 /* the surface 0 is nothing, and has no other use for it */

/* Premultiplied texels, and the same a row further down. */
typedef struct slot {
    const texel *above, *below;
} slot;

/* Times twice a sample, over 65536, it gives 128 times a code. */
#define GAIN_FULL 32642

/* How eight pixels are read. The second list is in the order of pixels 0, 1, 4, 5, 2, 3, 6 and 7. */
typedef struct taps {
    uint32_t texels[GROUP];
    struct {
        uint16_t right, below, gain, slot;
    } weights[GROUP];
} taps;

/* A pixel that an outline crosses is the mean of eight taps of its own. Beyond this many a patch has none. */
#define PATCH_MOST_EDGES 256

typedef struct patch_map {
    taps groups[PATCH_HEIGHT][PATCH_GROUPS];
    int edge_count;
    uint8_t edge_places[PATCH_MOST_EDGES][2];
    taps edges[PATCH_MOST_EDGES];
} patch_map;

typedef struct partner {
    partner_terms terms;
    const float *bounds;    /* of its beam's directions */
    const uint8_t *lights;  /* for each surface */
    const warp_table *warp; /* or null */
    const picture *shadow;  /* or null: a float for each pixel, which is 1 / z */
} partner;

/* What mapping a patch needs. */
typedef struct mapping {
    projection_style style;
    float gamma;
    const partner *partners;
    uint32_t partner_count;
    atomic_bool *slots_used;
    const patch_rays *rays;
    triangle_pick triangles;
    hit_rows hits;
    int left, top, width, height; /* of the part of the patch that is in the picture */
} mapping;

typedef struct project_kernels {
    /* Fills the patch's rows of `out`, whose ids may be null. */
    void (*cast)(hit_rows out, const patch_rays *rays, const triangle_pick *triangles);
    void (*map)(patch_map *out, const mapping *work);
    /* `light` makes the result opaque; otherwise it has straight alpha. */
    void (*draw)(texel *out, ptrdiff_t stride, const patch_map *map, const slot *slots, int width, int height,
                 bool light);
    /* Makes a row from the mean of two, and with `across`, of each two columns. `width` is that of the two. */
    void (*halve)(texel *out, const texel *above, const texel *below, int width, bool across, uint32_t rounding);
} project_kernels;

extern const project_kernels project_kernels_portable;
extern const project_kernels project_kernels_avx2; /* only with HAVE_AVX2_KERNELS */
