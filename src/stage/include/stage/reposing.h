/* From a pose on the stage back to an entity's own transform, which is in its parent's frame. */
#pragma once

#include "show/stage.h"

/* The position and rotation for which stage_rigid_matrix() is at `place` and turned by `turn`. */
void repose_lens(stage_state now, scrim_entity entity, const double place[3], const double turn[3][3],
                 double position[3], double degrees[3]);
/* Likewise, under a parent with that stage_matrix(). */
void repose_within(mat4 parent, const double place[3], const double turn[3][3], double position[3], double degrees[3]);
