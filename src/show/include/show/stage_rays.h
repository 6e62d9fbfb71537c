/* Rays over the whole stage, as it is on one tick. */
#pragma once

#include "base/memory.h"
#include "geometry/ray.h"
#include "show/stage.h"

typedef struct stage_target {
    stage_solid solid;
    vec3 bounds[2]; /* a box around it on the stage */
} stage_target;

/* Its zero value is empty. Its meshes are the world's. */
typedef ARRAY(stage_target) stage_targets;

/* Appends a screen or a prop, if it has a mesh and is visible. */
void stage_targets_add(stage_targets *self, stage_state now, scrim_entity entity);
/* Replaces the list with every such one. It allocates, and the list then serves any number of rays. */
void stage_targets_list(stage_targets *self, stage_state now);

/* All on the stage. */
typedef struct stage_hit {
    scrim_entity entity;
    float distance;
    vec3 point;
    vec3 normal; /* the triangle's, of length 1, towards its front whichever side was met */
    vec2 uv;
    uint32_t triangle;
    uint32_t vertex; /* the triangle's corner that is nearest to the point */
    vec3 vertex_point;
} stage_hit;

/* Finds the nearest hit, from the front or the back. */
bool stage_cast(const stage_targets *self, const ray *along, stage_hit *hit);
