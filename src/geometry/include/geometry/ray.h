/* Rays against a sealed mesh. They meet triangles from either side, and never slip between two that share an edge. */
#pragma once

#include "geometry/mesh.h"

/* The points origin + distance * direction, for distances from `near` to `far`. The direction may have any length. */
typedef struct ray {
    vec3 origin, direction;
    float near, far;
} ray;

typedef struct ray_hit {
    float distance;
    uint32_t triangle;
    float weights[3]; /* of the triangle's corners */
} ray_hit;

/* Finds the nearest hit, if there is one. */
bool ray_cast(const ray *given, const mesh *target, ray_hit *hit);
/* The bounds are the least and the greatest corner. */
bool ray_meets_box(const ray *self, const vec3 bounds[2]);
