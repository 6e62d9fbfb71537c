/* The sound of a render: the same plans and mixer as live, with decoding waited for. */
#pragma once

#include "base/log.h"
#include "show/run.h"
#include "show/sound.h"

typedef struct soundtrack soundtrack;

soundtrack *soundtrack_create(int rate, int channels, logger log);
void soundtrack_destroy(soundtrack *self); /* accepts null */

/* Call it after every tick. The samples are interleaved, and good until the next call. Null if some file's sound cannot
 * be played at all. */
const float *soundtrack_mix_tick(soundtrack *self, const show_run *run, int *count, scrim_status *status);
