/* Convex solids with flat faces, laid out as ODE takes them. */
#pragma once

#include <stdbool.h>

#include "base/memory.h"
#include "geometry/triple.h"

typedef struct face_plane {
    triple normal; /* outwards */
    double distance;
} face_plane;

typedef ARRAY(triple) triple_list;

/* Its zero value is empty. */
typedef struct polytope {
    triple_list points;
    ARRAY(face_plane) planes;
    ARRAY(unsigned) polygons; /* for each face, a count and then so many points, counter-clockwise from outside */
    ARRAY(unsigned) starts;   /* where each face is among those */
} polytope;

void polytope_of_box(polytope *self, triple size);
/* The convex hull, of fewer points if there are very many. False if they all lie in a plane. */
bool polytope_of_points(polytope *self, const triple_list *points);
/* Moves it so that the mean of its points is the origin, and returns where that was. */
triple polytope_centre(polytope *self);
void polytope_finish(polytope *self);
