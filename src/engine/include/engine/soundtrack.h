/* The sound of a render: the same plans and mixer as live, with decoding waited for. */
#pragma once

#include "base/log.h"
#include "show/run.h"
#include "show/sound.h"

typedef struct soundtrack soundtrack;

/* If `live`, decoding is not waited for, and what is late is silent. */
soundtrack *soundtrack_create(int rate, int channels, bool live, logger log);
void soundtrack_destroy(soundtrack *self); /* accepts null */

/* Gives the next tick its number, which is otherwise one more than the last, from 0. That decides how many samples it
 * has. */
void soundtrack_skip_to(soundtrack *self, int64_t tick_number);
/* Call it after every tick. The samples are interleaved, and good until the next call. */
const float *soundtrack_mix_tick(soundtrack *self, const show_run *run, int *count);
/* False if some file's sound could not be played at all. */
bool soundtrack_is_whole(const soundtrack *self, scrim_status *status);
