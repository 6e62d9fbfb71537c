/* What shape a body has. */
#pragma once

#include "show/physics/setup.h"
#include "show/stage.h"

/* Settles the shape, its size and middle, and the mesh of a body whose entity, `given`, `frame` and `above` are set. */
bool body_fit(stage_state now, setup_body *body, scrim_status *status);
