/* Reading .cube files: a 1D table, a 3D one, or the first and then the second, as Adobe and Resolve write them. */
#pragma once

#include "base/status.h"
#include "plan/lut.h"

/* Returns a shared block, or null with the cause and its line. Any thread may call it. */
const lut *cube_read(const char *path, scrim_status *status);
