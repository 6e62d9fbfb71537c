/* The memory that the mixing thread shares with the device's callback, in its other process. Neither takes a lock. */
#pragma once

#include <stdatomic.h>

#include "plan/sound.h"
#include "sound/sound_clock.h"

enum { RING_SAMPLES = 1 << 17, RING_TEXT = 256 };

typedef enum ring_state { RING_OPENING, RING_PLAYING, RING_REFUSED } ring_state;

typedef struct sound_ring {
    /* What is wanted, until the device's process leaves RING_OPENING; then what it got, or in `name`, why not. */
    char name[RING_TEXT];
    int rate, channels;
    _Atomic ring_state state;
    atomic_bool closing;
    long parent;

    _Atomic int64_t run;            /* see device_reading */
    _Atomic int64_t written, taken; /* samples. The device goes on taking, and plays silence, if none are written */
    _Atomic int64_t origin_ns;
    atomic_int period; /* the most samples that the device has taken at once */

    float last[SOUND_MAX_CHANNELS]; /* the callback's own */
    float samples[RING_SAMPLES * SOUND_MAX_CHANNELS];
} sound_ring;

/* Readies it for another device. */
void sound_ring_reset(sound_ring *self, const char *name, int rate, int channels);

/* All that a device's callback does. `out` is interleaved. */
void sound_ring_take(sound_ring *self, float *out, int count, int64_t now_ns);

device_reading sound_ring_reading(sound_ring *self);

static inline float *sound_ring_at(sound_ring *self, int64_t sample)
{
    return self->samples + sample % RING_SAMPLES * self->channels;
}

/* At the device's rate. */
int64_t sound_ring_samples_in(const sound_ring *self, int64_t ns);
