/* Plays sound plans. What comes out depends on the plans and the files, and not on how it is asked for in pieces. */
#pragma once

#include "plan/sound.h"

typedef struct sound_mixer sound_mixer;

/* Fills `into` with a file's samples from `first` on, and silence where it has none. False if they are not ready. */
typedef struct sound_supply {
    bool (*read)(void *context, const asset *source, int64_t first, sound_span into);
    void *context;
} sound_supply;

sound_mixer *sound_mixer_create(int rate, int channels, sound_supply supply);
void sound_mixer_destroy(sound_mixer *self); /* accepts null */

/* Appends the samples that a plan's voices play next, and the first ones of its prospects. */
void sound_list_needs(const sound_plan *plan, sound_needs *needs);

/* Plays the plan's voices from now on, past the end of its tick if no other comes. It keeps nothing of the plan's. */
void sound_mixer_follow(sound_mixer *self, const sound_plan *plan);

/* Writes `count` samples of every channel, interleaved and within -1 to 1. `first` counts from the start of tick 0. If
 * it does not follow on from the last call, the voices fade in again. */
void sound_mixer_mix(sound_mixer *self, int64_t first, int count, float *out);
