/* Surfaces: the parts of an output, each a region of a source that is pinned, warped, masked and blended. */
#pragma once

#include "base/log.h"
#include "ecs/prepare.h"
#include "plan/warp.h"
#include "show/components.h"

typedef float surface_point[2];

typedef struct surface_mask {
    scrim_list points; /* of surface_point */
    bool invert;
    float feather;
} surface_mask;

typedef struct surface {
    const surface_shape *shape; /* `warp` and `masks`, prepared; null if they change nothing */
    scrim_entity output, screen;
    bool visible;
    int32_t z;
    float corners[8], region[4], edges[4], gamma, lift;
    scrim_list warp; /* of rows, which are lists of surface_point */
    bool smooth;
    scrim_list masks; /* of surface_mask */
} surface;

ecs_prepare surface_prepare;

/* Whether it puts each texel of a source of that size on one pixel of such an output. */
bool surface_is_exact(const surface *self, const int source_size[2], const int output_size[2]);

/* The surfaces are indexed by their output, so these two cost what they find. The order is none. */
void output_visit_surfaces(const scrim_world *world, scrim_entity view, void (*visit)(void *context, scrim_entity each),
                           void *context);
bool output_has_surfaces(const scrim_world *world, scrim_entity view);

/* Warns of each surface that will not draw what it seems to say, and of each LED screen that is resampled. */
void outputs_review(const scrim_world *world, const logger *log);
