/* The grid warp of a surface's unit square. */
#pragma once

#include <stdbool.h>

#include "plan/warp.h"

/* Where (u, v) goes. `shape` has a grid. */
void grid_point(const surface_shape *shape, bool smooth, double u, double v, double point[2]);
/* How far its cells are from flat: the largest second difference of its points, in the unit square. */
double grid_bend(const surface_shape *shape, bool smooth);
