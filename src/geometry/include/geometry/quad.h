/* Projective maps of the plane, and the quadrilaterals that they make of the unit square. */
#pragma once

#include <stdbool.h>

/* (x, y) goes to (X / W, Y / W), where (X, Y, W) is `rows` times (x, y, 1). */
typedef struct projective {
    double rows[3][3];
} projective;

/* Where the unit square's (0, 0), (1, 0), (1, 1) and (0, 1) lie. */
typedef struct quad {
    double corners[4][2];
} quad;

/* Gives X, Y and W. */
void projective_apply(const projective *map, double x, double y, double result[3]);
projective projective_then(const projective *first, const projective *second);
/* False if the map flattens the plane. */
bool projective_invert(const projective *map, projective *inverse);

/* From x and y of four points that are parts of a size. */
quad quad_scaled(const float corners[8], const int size[2]);
/* The map from the unit square, within which W is positive. There is one only if the quad is convex, either way round,
 * and no three of its corners are in line. */
bool quad_projective(const quad *self, projective *map);
/* The point at (u, v) between the corners, which any quad has. */
void quad_bilinear(const quad *self, double u, double v, double point[2]);
/* The longer of the two sides that run along u, for axis 0, or along v. */
double quad_side(const quad *self, int axis);
