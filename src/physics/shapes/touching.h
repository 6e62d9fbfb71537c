/* Where two shapes touch. */
#pragma once

#include "shapes/collider.h"

enum { MOST_TOUCHES = 8 };

typedef struct placed_shape {
    const collider *shape;
    dGeomID geom;
} placed_shape;

/* Returns how many there are. Each normal is of length 1, and is the way that the first shape is pushed. */
int shapes_touch(placed_shape first, placed_shape second, dContactGeom touches[MOST_TOUCHES]);
/* If a face of the first leads along `heading`, those of its corners that would meet the other within `reach`. Each has
 * its gap as a negative depth. */
int shapes_corners_ahead(placed_shape own, placed_shape other, triple heading, double reach,
                         dContactGeom found[MOST_TOUCHES]);
