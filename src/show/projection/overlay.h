/* What a projector shows while it is calibrated. */
#pragma once

#include "projection/work.h"

/* Lays a wireframe of the work's `targets`, and crosshairs, over the pass `light`. Returns the pass that has both. */
uint32_t overlay_add(composition *self, const lamp *own, const calibrating *marks, uint32_t light);
