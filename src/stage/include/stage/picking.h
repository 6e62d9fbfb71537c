/* What is under a pixel of a camera's view. */
#pragma once

#include "show/stage_rays.h"
#include "stage/handles.h"

typedef struct pick {
    stage_hit hit;   /* its entity is zero if there is nothing */
    bool on_mesh;    /* otherwise it is a thing with no surface, such as a projector, and only `point` is set */
    bool has_vertex; /* whether a corner of a mesh is in `vertex`, as there may be even beside the mesh */
    vec3 vertex;
    handle_axes handle; /* of the camera's selection, over whatever was hit */
    handle_frame frame; /* of that */
} pick;

pick pick_at(stage_state now, scrim_entity camera_entity, const camera_view *view, const float pixel[2]);
