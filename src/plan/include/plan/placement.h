/* Where the parts of a surface lie in its output: through its grid, and then onto its corners. */
#pragma once

#include "geometry/quad.h"
#include "plan/warp.h"

/* A point whose W is this or less has been moved to the horizon, or past it, and is not drawn. */
#define PLACEMENT_LEAST_W 1e-3

typedef struct surface_placement {
    quad corners; /* in pixels */
    projective pin;
    bool pinned;               /* the corners are convex */
    const surface_shape *grid; /* or null; it is borrowed */
    bool smooth;
} surface_placement;

/* `shape` may be null, or have no grid. */
surface_placement placement_of(const float corners[8], const surface_shape *shape, bool smooth, const int size[2]);
/* The pixel that the surface's (u, v) lands on. Returns its W, which is at least PLACEMENT_LEAST_W. */
double placement_pixel(const surface_placement *self, double u, double v, double pixel[2]);
/* Moves a point of the grid, in the surface's unit square, to what the corners put on `pixel`. Corners that are not
 * convex may put several there, and it finds one near to where it was. False, leaving it, if there is none. */
bool placement_unpin(const surface_placement *self, const double pixel[2], double point[2]);

/* Where a grid takes (u, v), in the unit square. `shape` has a grid. */
void grid_point(const surface_shape *shape, bool smooth, double u, double v, double point[2]);
/* How far its cells are from flat: the largest second difference of its points, in the unit square. */
double grid_bend(const surface_shape *shape, bool smooth);
