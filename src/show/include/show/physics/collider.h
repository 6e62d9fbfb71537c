/* What a body collides as, for showing it. */
#pragma once

#include "show/physics/setup.h"
#include "show/stage.h"

/* Fills in the shape, size, middle, mesh and frame that a simulation would give it now, were it a body. False if it can
 * have none. */
bool collider_of(stage_state now, scrim_entity entity, setup_body *fitted);
/* From the cube that runs from -1 to 1 to the box around the shape, on the stage. */
void collider_box(const setup_body *fitted, mat4 box);
