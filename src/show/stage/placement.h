/* The one walk up an entity's parents. */
#pragma once

#include "show/stage.h"

typedef void pose_reader(const void *context, scrim_entity entity, transform *pose);

/* stage_matrix(), with the poses that `read` gives. */
void stage_matrix_by(const scrim_world *world, scrim_entity entity, pose_reader *read, const void *context,
                     mat4 matrix);
