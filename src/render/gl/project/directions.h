/* The direction of each pixel of a beam, as a texture. */
#pragma once

#include "gl/passes.h"
#include "plan/projection.h"

typedef struct direction_range {
    float low, high;
} direction_range;

/* Its zero value is empty. */
typedef struct gl_directions {
    optics through;
    gl_image *image;                  /* RG32F. Where no light leaves, both are GL_NO_DIRECTION */
    ARRAY(direction_range) ranges[2]; /* of x in each RAY_CELL columns, and of y in each RAY_CELL rows */
} gl_directions;

#define GL_NO_DIRECTION 1e30F

void gl_directions_update(gl_directions *self, const gl_pass *job);
void gl_directions_finish(gl_directions *self);

/* Sets the scissor to the pixels that a surface may be in. */
void gl_directions_scissor(const gl_directions *self, const gl_pass *job, uint32_t surface);

/* Fills rows of an RG32F image. */
void gl_pairs_fill(gl_image *image, int top, int height, const float *pairs, int row_length);
