/* Triangles, as plain data. */
#pragma once

#include <cglm/types.h>
#include <stdbool.h>
#include <stdint.h>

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
} mesh;
