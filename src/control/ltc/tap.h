/* The two ways to one channel of a sound input: JACK where a server runs, and otherwise PortAudio. Opening and closing
 * need devices_lock(). */
#pragma once

#include "base/text.h"

typedef struct tap_desc {
    const char *part; /* of the input's name; empty for the default one */
    int channel;      /* from 1 */
    /* Is called once, before any sound comes. */
    void (*begin)(void *context, const char *name, double sample_rate);
    /* On the sound thread, with samples that lie `stride` apart, of which the first is `age_seconds` old. */
    void (*take)(void *context, const float *samples, size_t count, size_t stride, double age_seconds);
    void *context;
} tap_desc;

typedef struct tap_kind {
    /* If it fails it returns null, and adds to `others` what there is instead, each after ", ". */
    void *(*open)(const tap_desc *desc, text_buffer *others);
    void (*close)(void *tap);
} tap_kind;

extern const tap_kind tap_jack, tap_portaudio;
