/* Where each pixel of a projection reads its picture, and how bright it is.
 *
 * The GPU can draw only straight edges. So it draws the triangles' numbers without distortion, twice as finely, and
 * each pixel looks up four places there, and then meets those triangles with its own ray, which is exact. */
#pragma once

#include "gl/project/meshes.h"
#include "gl/project/shares.h"

#define GL_MAP_LAYERS 2

/* Its zero value is empty. */
typedef struct gl_projection_map {
    gl_caster caster;
    gl_directions directions;
    gl_offsets_list warps;
    /* For the nearest triangle in each pixel, and the farthest. Red and green are a place in the picture's unit square,
     * or for PROJECT_WIRE red is the ink. Blue is the surface, from 1, times 16384, plus the texels a pixel along each
     * axis, in seven bits each, as 64 + 8 log2. Alpha is the weight. */
    gl_image *layers[GL_MAP_LAYERS];
} gl_projection_map;

void gl_projection_map_make(gl_projection_map *self, const gl_pass *job);
void gl_projection_map_finish(gl_projection_map *self);
