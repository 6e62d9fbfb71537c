/* Triangles, as plain data. */
#pragma once

#include <cglm/types.h>
#include <stdbool.h>
#include <stdint.h>

#include "base/status.h"

enum { MESH_MOST_TRIANGLES = 20000000, MESH_MOST_VERTICES = 3 * MESH_MOST_TRIANGLES };
#define MESH_FARTHEST_METRES 1e6
#define MESH_CREASE_DEGREES 20

/* A shared, immutable block (base/shared.h), so its address stands for it. Seen from the front, a triangle's corners
 * run counter-clockwise. */
typedef struct mesh {
    uint32_t vertex_count, triangle_count;
    vec3 *positions; /* metres */
    vec3 *normals;
    vec2 *uvs; /* (0, 0) is the top left corner of a picture, and (1, 1) its bottom right. Zeros unless `has_uvs` */
    uint32_t (*triangles)[3];
    bool has_uvs;
    vec3 bounds[2]; /* the least and the greatest corner */

    /* For wireframes: each edge once, as two vertices, however many vertices share its ends. The first `crease_count`
     * are on the outline, or where the surface bends by more than MESH_CREASE_DEGREES. */
    uint32_t (*edges)[2];
    uint32_t edge_count, crease_count;
    const struct mesh_tree *tree; /* for geometry/ray.h */
} mesh;

/* With room for that many, zeroed. Fill the positions and the triangles, and any normals and UVs, then seal it. */
mesh *mesh_create(uint32_t vertex_count, uint32_t triangle_count);
/* Works out the rest, and the normals that are zero. Refuses a mesh with no triangles, a corner that is no vertex, a
 * number that is not finite, and a vertex beyond MESH_FARTHEST_METRES. */
bool mesh_seal(mesh *self, scrim_status *status);
/* A new mesh, not sealed, in which vertices that are the same are one. Those without a normal stay apart across a sharp
 * edge, so that it is still sharp after sealing. Null for a mesh that sealing would refuse. */
mesh *mesh_merged(const mesh *loose, scrim_status *status);

typedef enum mesh_shape { SHAPE_BOX, SHAPE_SPHERE, SHAPE_CAPSULE, SHAPE_CYLINDER, SHAPE_PLANE } mesh_shape;

/* Sealed, centred, and filling a box of `size`. A plane faces +z. It and each flat face have the whole picture, which
 * is wrapped once around the y axis of what is round, with its middle towards +z. */
const mesh *mesh_of_shape(mesh_shape shape, const float size[3]);
