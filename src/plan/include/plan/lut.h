/* A baked colour transform: a few steps, taken in order on straight R, G and B. Nothing is clamped between them. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "plan/plan.h"

typedef enum lut_step_kind {
    LUT_MATRIX,    /* each row of `matrix` times (R, G, B, 1) */
    LUT_CURVES,    /* each channel through its own `size` entries of `table`, interpolated linearly */
    LUT_GAIN,      /* all three times one curve's value for the largest of them */
    LUT_LUMA_GAIN, /* likewise for their sum, weighted by the first row of `matrix` */
    /* `size` cubed entries of R, G, B and a spare, with red changing fastest, interpolated within tetrahedra */
    LUT_CUBE,
} lut_step_kind;

/* Light spans too much for evenly spaced entries. A curve of octaves has its middle entry at 0, and on each side a run
 * up to LUT_FIRST_OCTAVE and then one for each doubling, as floats themselves are spaced. */
enum { LUT_OCTAVE_BITS = 7, LUT_OCTAVE_MIDDLE = 32 << LUT_OCTAVE_BITS, LUT_OCTAVE_SIZE = 2 * LUT_OCTAVE_MIDDLE + 1 };
#define LUT_FIRST_OCTAVE 0x1p-16f

typedef struct lut_step {
    lut_step_kind kind;
    float matrix[3][4];
    int size;     /* at least 2 */
    bool octaves; /* otherwise a channel's place among the entries is value * scale + offset. Either is clamped */
    float scale[3], offset[3];
    float *table;
} lut_step;

enum { LUT_MOST_STEPS = 16 };

/* A shared, immutable block (base/shared.h). */
typedef struct lut {
    lut_step steps[LUT_MOST_STEPS];
    int count;
} lut;

/* The details of a PASS_LUT. */
typedef struct lut_details {
    float amount;
    alpha_mode alpha;
    int32_t signal; /* not 0 if the result is no longer light, and so is clamped in a linear plan too */
} lut_details;

enum { LUT_MOST_IN_PASS = 3 };
#define LUT_MOST_LIGHT 65504.0f /* that a half float can hold */

/* One with no steps, which changes nothing. */
lut *lut_create(void);
/* Joins a matrix that it follows, and leaves no step where that amounts to nothing. */
void lut_add_matrix(lut *self, const double matrix[3][4]);
/* Both add a step whose table is still to be filled. A gain is of octaves, and a cube is not. In the first, each
 * channel's entries run evenly from `low` to `high`, which are null for 0 and 1. */
lut_step *lut_add_even(lut *self, lut_step_kind kind, int size, const float low[3], const float high[3]);
lut_step *lut_add_octaves(lut *self, lut_step_kind kind);
/* The value that an entry of a curve of octaves is for. */
float lut_octave_value(int entry);
/* How many floats its table has. */
size_t lut_step_floats(const lut_step *step);

/* For single colours. Pictures go through a PASS_LUT. */
void lut_apply(const lut *self, float rgb[3]);
