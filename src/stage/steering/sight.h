/* Sizes as a camera sees them. */
#pragma once

#include <cglm/vec3.h>

#include "show/camera.h"

/* How near to a line or a dot a pixel must be to take hold of it. */
static inline float sight_reach_pixels(const camera_view *view)
{
    return fmaxf(6, (float)view->size[1] / 120);
}

/* The length of a handle. */
static inline float sight_handle_pixels(const camera_view *view)
{
    return fmaxf(60, (float)view->size[1] / 8);
}

static inline float sight_metres_per_pixel(const camera_view *view, const float point[3])
{
    vec3 away;
    glm_vec3_sub((float *)view->to_stage[3], (float *)point, away);
    return 2 * view->reach[0] * glm_vec3_dot(away, (float *)view->to_stage[2]) / (float)view->size[0];
}

/* From a point towards the camera, of length 1. */
static inline void sight_line(const camera_view *view, const float point[3], vec3 line)
{
    glm_vec3_sub((float *)view->to_stage[3], (float *)point, line);
    glm_vec3_normalize(line);
}

static inline float sight_distance_to_line(const float pixel[2], const vec2 ends[2])
{
    const float along[2] = {ends[1][0] - ends[0][0], ends[1][1] - ends[0][1]};
    const float off[2] = {pixel[0] - ends[0][0], pixel[1] - ends[0][1]};
    const float part =
        glm_clamp_zo((off[0] * along[0] + off[1] * along[1]) / fmaxf(along[0] * along[0] + along[1] * along[1], 1e-6F));
    return hypotf(off[0] - part * along[0], off[1] - part * along[1]);
}
