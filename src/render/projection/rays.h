/* The direction of each pixel of a lens, for both back ends. */
#pragma once

#include <stddef.h>

#include "geometry/beam.h"

#define RAY_CELL 16

/* Rows of directions. Both parts are NaN where no light leaves a pixel. */
typedef struct ray_rows {
    float *x, *y;
    ptrdiff_t across, down; /* from one pixel to the next, in floats */
} ray_rows;

/* Fills RAY_CELL rows, from the pixel (left, top), right to 1/100 pixel. `width` is a multiple of RAY_CELL. */
void rays_fill(const optics *through, int left, int top, int width, ray_rows out);
