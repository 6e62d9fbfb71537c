/* The triangles of a projection, as planes over the directions of its beam. */
#pragma once

#include "cpu/project/parts.h"
#include "recipe.h"

/* Its zero value is empty. */
typedef struct triangle_list {
    ARRAY(triangle) all;
    ARRAY(triangle_box) boxes, runs;      /* around each triangle, and around each run of them */
    ARRAY(struct placed_vertex) vertices; /* of the mesh in hand */
    size_t most;                          /* that there could be, wherever the meshes stood */
    float most_nearness;
} triangle_list;

/* Replaces the list with the triangles of a pass that its beam may see. */
void triangles_place(triangle_list *self, const recipe *what);
void triangles_finish(triangle_list *self);

/* Picks those that may lie within some bounds, out of `among`, or for null, out of all. `room` has `most` places. */
triangle_pick triangles_pick(const triangle_list *self, const triangle_pick *among, const float bounds[4],
                             uint32_t *room);
