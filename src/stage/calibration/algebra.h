/* The little linear algebra that calibration needs, in doubles, which cglm does not have. */
#pragma once

#include "geometry/triple.h"

enum { MOST_SIDE = 12 };

typedef double square[MOST_SIDE][MOST_SIDE];

/* Adds the outer product of a row with itself. */
void square_add_row(square sum, const double *row, int side);
/* Of a symmetric matrix, which is used up. The values rise, and `vectors[i]` belongs to `values[i]`. */
void square_eigen(square matrix, int side, double values[MOST_SIDE], square vectors);
