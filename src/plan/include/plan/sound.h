/* The sound plan: everything that a mixer needs to play one tick, at any sample rate and to any number of channels. */
#pragma once

#include "base/memory.h"
#include "plan/asset.h"

#define SOUND_MAX_CHANNELS 64
#define SOUND_MAX_SPEED 8

/* From a channel of a file to one of the output, both counted from 0. */
typedef struct sound_route {
    int from, to;
    float gain;
} sound_route;

typedef enum sound_repeat { SOUND_ONCE, SOUND_LOOP, SOUND_PINGPONG } sound_repeat;

/* A window of a file's sound, repeated without end or followed by silence. */
typedef struct sound_tape {
    const asset *source;
    sound_repeat repeat;
    bool endless;          /* it also repeats before its start */
    rational unit;         /* seconds */
    int64_t begin, length; /* of the window, in units from the file's time 0 */
} sound_tape;

typedef struct sound_voice {
    sound_tape tape;
    rational speed;      /* above 0, and at most SOUND_MAX_SPEED */
    int64_t origin_tick; /* at whose start the tape starts. It stays the same while the voice plays unbroken */
    uint32_t first_route, route_count; /* with none, the mixer chooses */
    float gains[2];                    /* at the start of the tick, and at its end */
} sound_voice;

/* A voice that may begin to play, as it would be if that were on this tick. */
typedef struct sound_prospect {
    sound_voice voice;
    double due_seconds;
} sound_prospect;

/* Its zero value is empty. Each tape holds a reference to its source. */
typedef struct sound_plan {
    int64_t tick;
    rational fps;
    ARRAY(sound_voice) voices;
    ARRAY(sound_route) routes;
    ARRAY(sound_prospect) prospects;
} sound_plan;

/* Empties the plan, keeping its room for the next tick. */
void sound_plan_clear(sound_plan *plan);
void sound_plan_finish(sound_plan *plan);

/* The first sample of a tick: the one nearest to its time. */
int64_t sound_tick_start(int64_t tick, rational fps, int rate);

/* Samples of a file that will be played `due_seconds` from now. They count at the file's own rate, from its time 0. */
typedef struct sound_need {
    const asset *source;
    int64_t first, count;
    double due_seconds;
} sound_need;

typedef ARRAY(sound_need) sound_needs;

/* Samples that something else owns. Channel c begins at `data + c * stride`. */
typedef struct sound_span {
    float *data;
    size_t stride;
    int channels, count;
} sound_span;

static inline float *sound_span_channel(sound_span span, int channel)
{
    return span.data + (size_t)channel * span.stride;
}

sound_span sound_span_part(sound_span span, int first, int count);
void sound_span_silence(sound_span span);
