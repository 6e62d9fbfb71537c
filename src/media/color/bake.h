/* From OpenColorIO's operations to the steps that a back end can take. Matrices and 3D tables are kept as they are, and
 * each run of curves becomes one. Only what is none of these, such as the heart of an ACES view, is sampled in 3D. */
#pragma once

#include "color/ocio.h"
#include "plan/lut.h"

/* A shared block. It will be given `light`, which may pass 1, or else a signal from 0 to 1. */
const lut *bake_transform(const ocio_transform *transform, bool light);

/* The operations from `first` to before `end`. */
typedef struct op_span {
    const ocio_transform *transform;
    int first, end;
} op_span;

typedef float color4[4];

/* Takes colours through them, and keeps the results within what a half float can hold. */
void op_span_apply(op_span span, color4 *colors, size_t count);

/* Adds up to three steps that stand for any span: a 3D table, between curves that spread its entries well. */
void bake_sampled(lut *made, op_span span, bool light);
/* The colours of a cube's entries, in a table's order, where `values` are those along each of its sides. */
void bake_lattice(color4 *colors, const float *values, int size);
