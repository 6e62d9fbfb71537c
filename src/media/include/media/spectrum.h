/* The frequencies in a stretch of sound. */
#pragma once

typedef struct spectrum spectrum;

/* For `size` samples at a time, a power of two. */
spectrum *spectrum_create(int size);
void spectrum_destroy(spectrum *self); /* accepts null */

/* Gives `size` / 2 levels, from 0 up to half the sample rate, through a Hann window. A sine at the centre of a band
 * gives its amplitude. */
void spectrum_measure(spectrum *self, const float *samples, float *levels);
