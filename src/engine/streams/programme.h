/* The show's sound in stereo, for streams. It is mixed once for them all, tick by tick, on a thread of its own and
 * whether or not there is a sound device. A shared block. */
#pragma once

#include "media/streams.h"
#include "show/run.h"

typedef struct programme programme;

programme *programme_start(logger log);
/* Ends its thread. What is read from then on is silent. Accepts null. */
void programme_stop(programme *self);

/* On the show thread, after each tick. It never waits. */
void programme_post(programme *self, const show_run *run, int64_t tick_number);
sender_supply programme_supply(programme *self);
