/* A camera looks down its own -z, with y up. Its pixels count from the top left corner of the top left one. */
#pragma once

#include "geometry/ray.h"
#include "show/stage.h"

typedef struct camera {
    int32_t resolution[2];
    float fov; /* degrees, from the left edge to the right */
    float near, far;
    float width; /* metres from the left edge to the right, in a parallel projection */
} camera;

/* What a camera sees on one tick. */
typedef struct camera_view {
    bool parallel;
    int size[2];
    float near, far;
    vec2 reach;               /* from the axis to the right edge and to the top one, a metre ahead */
    mat4 to_stage, to_camera; /* between its own frame and the stage's, without scale */
    mat4 projection;          /* from its own frame to OpenGL's clip space: -1 to 1, with y up */
    mat4 to_clip;             /* from the stage to the same */
} camera_view;

/* For a picture of `size` with square pixels, or for null, of its own resolution. False if it is no camera. */
bool camera_view_of(stage_state now, scrim_entity entity, bool parallel, const int size[2], camera_view *view);

/* On the stage, from the near plane to the far one, with distances in metres. */
ray camera_ray(const camera_view *self, const float pixel[2]);
/* Where a point of the stage lands, on the picture or off it. False unless it lies between near and far. */
bool camera_project(const camera_view *self, const float point[3], float pixel[2]);
