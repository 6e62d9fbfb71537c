/* The details of PASS_PROJECT and PASS_DEPTH, which cast a ray from each pixel of a beam at both sides of some meshes.
 *
 * Details: a projection_head, its surfaces, its partners, and for each partner a byte for each surface, which is 1 if
 * the partner lights it. Blocks: the mesh of each surface. Inputs: the picture of each surface, except in a PASS_DEPTH,
 * and then the PASS_DEPTH of each partner. All are passes, or SOURCE_COLOR for none. */
#pragma once

#include "geometry/beam.h"
#include "plan/plan.h"

#define PROJECTION_MOST_SURFACES 1000

typedef enum projection_style {
    PROJECT_LIGHT,  /* the pictures over black, with smooth outlines, times the beam's share of the light */
    PROJECT_BARE,   /* the pictures over nothing. A pixel that an outline crosses is filled */
    PROJECT_UNWRAP, /* likewise, but a vertex lies where its UV says, and of the beam only its lens counts */
    PROJECT_WIRE,   /* white lines along the triangles' edges, over nothing */
} projection_style;

typedef struct projection_head {
    beam beam; /* its lens has the pass's size */
    projection_style style;
    float gamma; /* a share of the light scales a pixel by its power of 1 / gamma */
    uint32_t surface_count, partner_count;
} projection_head;

typedef enum surface_mapping {
    MAPPING_UV,      /* the picture follows the mesh's UVs */
    MAPPING_THROWN,  /* it lies where `to_canvas` says */
    MAPPING_ALIGNED, /* it has the pass's size, and is already as the beam sees it */
} surface_mapping;

/* Filtering is bilinear on premultiplied colour, clamped at the picture's edge, and prefiltered beyond 2:1. */
typedef struct projection_surface {
    float to_stage[4][4]; /* columns */
    /* From the stage to (s, t, q), as rows, where (s / q, t / q) is a place in the picture's unit square. */
    float to_canvas[3][4];
    float outside[4]; /* what lies off that square, or where q is not positive: straight alpha */
    surface_mapping mapping;
    uint32_t unused;

} projection_surface;

/* A beam that the light is shared among. The first is the pass's own, and lights every surface.
 *
 * At a point, a beam weighs (16 x (1 - x) y (1 - y))^2, where (x, y) is its pixel there over its size. That fades
 * with the square of the cosine from PROJECTION_GRAZING down, and is 0 outside the beam and on the other side of the
 * surface. A beam's share is its part of the weights of those that are not in shadow, or if all are, of all. */
typedef struct projection_partner {
    beam beam;
    lens shadow_lens; /* that of its PASS_DEPTH. All zeros if it has none, and so is never in shadow */
} projection_partner;

#define PROJECTION_GRAZING 0.25F
/* Of two surfaces whose depths differ by less than this part, the first is shown. */
#define PROJECTION_DEPTH_TIE 1e-5F
/* A triangle whose box is smaller than this many pixels either way has no lines, as they would fill it. */
#define PROJECTION_LEAST_WIRED 12.0F

typedef struct projection {
    const projection_head *head;
    const projection_surface *surfaces;
    const projection_partner *partners;
    const uint8_t *lights; /* [partner][surface] */
} projection;

/* `details` is aligned for any type. */
projection projection_read(const void *details);

/* From a surface's mesh to (s, t, q), as rows. */
void projection_canvas_matrix(const projection_surface *surface, double rows[3][4]);
bool projection_same_optics(const optics *a, const optics *b);

/* The lens of a PROJECT_UNWRAP. The direction of a vertex is then (u, v * height / width). */
lens projection_unwrap_lens(const int size[2]);
