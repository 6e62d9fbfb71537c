/* Carries each tick's sound from the show thread to a ring, just before the device wants it. If a tick is late, the
 * voices of the one before play on, so a dropped frame is not heard. It is told the time and reads none. */
#pragma once

#include "render/sound_mixer.h"
#include "show/run.h"
#include "sound/sound_ring.h"

#define FEEDER_FILL_NS INT64_C(2000000)

/* A tick's sound, and where the clocks stood. */
typedef struct sound_post {
    sound_plan plan;
    int64_t run;       /* of the device that the clock followed, or 0 */
    int64_t due_ns;    /* after that asked for its sample 0, on the show's clock */
    int64_t origin_ns; /* when it did, on the system's */
    struct sound_post *next;
} sound_post;

typedef struct feeder {
    /* Set before use. */
    sound_ring *ring;
    sound_supply supply;
    void (*expect)(void *context, const sound_need *needs, size_t count); /* is given the supply's context */

    _Atomic(sound_post *) posted, returned;

    /* The show thread's. */
    sound_clock clock;
    int64_t system_ns, show_ns; /* when it was last read */
    int64_t ticks;
    sound_post *spares;

    /* The mixing thread's. */
    int64_t buffer_ns, delay_ns;
    sound_mixer *mixing;
    int64_t run;
    sound_post *playing, *first_waiting, *last_waiting;
    int64_t origin_ns;
    int64_t offset; /* from the mixer's samples to the device's */
    sound_needs needs;
    int64_t dropouts;
} feeder;

void feeder_finish(feeder *self);

/* On the show thread: the show's time, and the end of a tick that was due then. */
int64_t feeder_time(feeder *self, int64_t system_ns);
void feeder_post(feeder *self, const show_run *run, int64_t due_ns);

/* On the mixing thread, every FEEDER_FILL_NS. With no device it only drops what was posted. */
void feeder_fill(feeder *self, int64_t system_ns);
