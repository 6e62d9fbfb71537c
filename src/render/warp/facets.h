/* A surface as triangles, in each of which its (u, v) is a projective function of the pixel. */
#pragma once

#include "plan/plan.h"
#include "plan/warp.h"

typedef struct facet {
    float corners[3][2]; /* in pixels, from the top */
    float map[3][3];     /* (x, y, 1) to (u, v, 1) times a number, which is positive on the surface */
} facet;

typedef struct grid_vertex {
    double x, y, u, v, w;
} grid_vertex;

/* Its zero value is empty. */
typedef struct facet_list {
    facet *items;
    size_t count, capacity;
    ARRAY(grid_vertex) vertices; /* scratch */
} facet_list;

/* Replaces the list. The facets reach a pixel past the outline, so that it can be antialiased. Where a surface folds
 * they overlap, and the later lies on top. `shape` may be null. */
void facets_make(facet_list *self, const plan_surface *placed, const surface_shape *shape, const int size[2]);
void facets_finish(facet_list *self);
