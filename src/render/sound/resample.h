/* Band-limited interpolation at exact positions. It keeps no state, so it can start anywhere. */
#pragma once

#include "sound/tape.h"

typedef struct resampler {
    tape_reader tapes;
    float *kernel;
    float *phases; /* the weights at each step between two samples, for a tape that does not run fast */
    sample_room input, weights;
} resampler;

void resampler_init(resampler *self, sound_supply supply);
void resampler_finish(resampler *self);

/* Output sample n is at n * step on the tape. At a step of 1 the samples are copied. False if some are not ready. */
bool resampler_read(resampler *self, const sound_tape *tape, rational step, int64_t first, sound_span into);

/* How many samples of the tape on each side of a position are read. */
int resampler_reach(double step);
