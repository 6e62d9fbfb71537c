/* The components of sound, and from a scene to a sound plan. */
#pragma once

#include "plan/sound.h"
#include "show/scene.h"

/* Channels count from 1 here, as they do on a device. */
typedef struct sound_link {
    int32_t from, to;
    float gain;
} sound_link;

typedef struct sound {
    float gain;
    bool mute, solo;
    scrim_list map; /* of sound_link */
} sound;

typedef struct mixer {
    float gain;
    bool mute;
    int32_t channels; /* 0 if it follows from the maps */
    int32_t rate;
    double delay, buffer;
} mixer;

/* Replaces the plan with that of the scene's tick. */
void scene_plan_sound(const scene *self, const scrim_world *run, int64_t tick_number, sound_plan *plan);

/* What a show asks of whatever its sound goes to. */
typedef struct sound_format {
    bool heard; /* some enabled clip's file has sound */
    int channels, rate;
    double delay_seconds, buffer_seconds;
} sound_format;

/* It looks at every clip. */
sound_format sound_format_of(const scrim_world *world);
