/* Where the flat faces of boxes and hulls touch, which ODE tells only in part. */
#pragma once

#include "shapes/touching.h"

enum { MOST_FOUND = 128 };

/* ODE finds only one point where a hull or a capsule touches anything, on which it would rock for ever. This replaces
 * that point with the corners of the patch that they share, unless it is edges that meet. Returns how many there are.
 */
int patch_widen(placed_shape first, placed_shape second, dContactGeom found[MOST_FOUND]);
