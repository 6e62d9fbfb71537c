/* The lens of a projector. It looks down its own -z, and pixels count from the top left corner of the top left one. */
#pragma once

#include <stdbool.h>

typedef struct lens {
    double width, height; /* pixels */
    double throw_ratio;   /* the distance over the width of the picture there */
    double shift[2];      /* as parts of the width and the height */
    double distortion[2]; /* k1 and k2 */
} lens;

/* A direction is (X / -Z, Y / Z): where a ray crosses the plane one unit ahead, with y down. */
void lens_pixel_of_direction(const lens *self, const double direction[2], double pixel[2]);
/* The square of the distance from the axis at which distortion folds the picture back on itself, or infinity. No
 * light leaves the lens beyond it. */
double lens_fold_squared(const lens *self);

/* Where a point in the projector's frame lands, on the picture or off it. False if it is behind or past the fold. */
bool lens_project(const lens *self, const double point[3], double pixel[2]);
/* False if no direction lands on the pixel. */
bool lens_direction_of_pixel(const lens *self, const double pixel[2], double direction[2]);
