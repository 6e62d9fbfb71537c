/* Sound that is cut off rings on for a moment, as predicted from its past. Reading on in the file would be simpler, but
 * would let through whatever follows the cut, which is often a beat. */
#pragma once

#include <stdbool.h>

enum {
    SEAM_HISTORY = 256, /* the samples that a prediction is made from */
    SEAM_LONGEST = 768,
};

/* The samples that a fade at a seam takes. */
int seam_length(int rate);
/* The gain of what begins, at a sample of that fade. */
float seam_fade(int sample, int length);

/* Continues SEAM_HISTORY samples with `length` that die away. */
void seam_ring(const float *history, float *ring, int length);
/* Makes `head` follow `history` without a click. One that does already is not touched, and an attack is kept. */
void seam_join(const float *history, float *head, int length);

float seam_peak(const float *samples, int count);
