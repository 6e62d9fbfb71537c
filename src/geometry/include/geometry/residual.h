/* A smooth field of offsets over a picture, which takes given values at a few pixels and fades to nothing away from
 * them. It carries what is left of a projector's errors after its lens has been solved. */
#pragma once

#include <stdint.h>

#define RESIDUAL_MOST_POINTS 100

typedef struct residual_point {
    float pixel[2];
    float wide[2];  /* of a bump as wide as the field's reach */
    float tight[2]; /* of one that ends at the nearest other point */
    float gap;      /* to that point */
} residual_point;

/* Plain data with no padding. Its zero value is no offset anywhere. */
typedef struct residual {
    uint32_t count;
    float reach; /* in pixels: a point changes nothing farther away */
    residual_point points[RESIDUAL_MOST_POINTS];
} residual;

/* Asks for an offset at a pixel. It is ignored if the field is full, or has a point within a pixel of this one. */
void residual_add(residual *self, const double pixel[2], const double offset[2]);
/* Once, after the last point. */
void residual_solve(residual *self, double reach);

void residual_offset(const residual *self, const double pixel[2], double offset[2]);
