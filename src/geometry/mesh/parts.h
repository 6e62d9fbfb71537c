/* What sealing adds to a mesh. */
#pragma once

#include "geometry/mesh.h"

enum { MESH_TREE_DEEPEST = 96 };

typedef struct mesh_node {
    vec3 bounds[2];
    uint32_t first, count; /* a leaf's part of `order`; with a count of 0, its children are `first` and the next */
} mesh_node;

/* A bounding-volume tree, whose root is the first node. */
typedef struct mesh_tree {
    mesh_node *nodes;
    uint32_t *order; /* of the triangles */
} mesh_tree;

/* What mesh_seal() refuses. */
bool mesh_check(const mesh *self, scrim_status *status);

/* Both need the mesh's bounds, and attach what they make to it. */
void mesh_build_tree(mesh *self);
void mesh_build_edges(mesh *self);

/* Towards a triangle's front, and as long as twice its area. */
void mesh_triangle_cross(const mesh *self, uint32_t triangle, vec3 cross);
