/* Places to look from and at. All are in the stage's own frame. */
#pragma once

#include "geometry/lens.h"
#include "show/camera.h"
#include "stage/navigation.h"

/* What a camera turns around. False if it is no camera. */
bool viewpoint_focus(stage_state now, scrim_entity camera_entity, float point[3]);

/* Where a camera of `size` must be, and its `fov`, to see all that a camera or a projector does. It has no `distance`.
 * False if it is neither. */
bool viewpoint_through(stage_state now, scrim_entity entity, const int size[2], viewpoint *found, double *fov);

/* In front of the first screen or prop of these, just far enough for a lens without shift to cover them all. `size`
 * gets their width and height as seen from there. False if none has a mesh. */
bool viewpoint_facing(stage_state now, const scrim_entity *entities, size_t count, const lens *glass, viewpoint *found,
                      double size[2]);

/* Where a point of the stage lands in the picture of a camera or a projector. False if it cannot see that way. */
bool viewpoint_pixel(stage_state now, scrim_entity entity, const float point[3], float pixel[2]);
