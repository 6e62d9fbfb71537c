/* What an output's name and codec mean. */
#pragma once

#include "libav.h"
#include "media/encoder.h"

typedef struct target_codec {
    const char *name;       /* as the user gives it */
    const char *extensions; /* of the files that can hold it */
    const char *encoder;
    const char *options; /* FFmpeg's, as key=value:key=value */
    enum AVPixelFormat format;
    bool alpha;
    int side_multiple; /* width and height must be multiples of this */
} target_codec;

typedef struct target {
    const char *muxer; /* null for PNG files */
    target_codec codec;
} target;

bool target_is_raw(const char *path);
/* For any path but the raw one. A width and height of 0 pass any codec's limits. */
bool target_choose(const encoder_desc *desc, target *chosen, scrim_status *status);
