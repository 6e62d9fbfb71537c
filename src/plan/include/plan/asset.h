/* What is known of a media file: plain data that a worker finds out once, and snapshots then share. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/rational.h"

typedef enum asset_kind {
    ASSET_VIDEO,
    ASSET_STILL,    /* one picture and no length */
    ASSET_SEQUENCE, /* numbered stills, which play at the timeline's rate */
    ASSET_SOUND,    /* no picture */
} asset_kind;

/* How stored pixels are turned to be upright: first mirrored left to right, then turned clockwise. */
typedef struct asset_orientation {
    bool mirrored;
    int quarter_turns; /* 0 to 3 */
} asset_orientation;

/* A shared, immutable block (base/shared.h). Its address stands for one version of one file. */
typedef struct asset {
    const char *path;
    asset_kind kind;
    const char *codec;     /* for people */
    const char *shortfall; /* null, or a sentence that says what has been cut off the file */

    int width, height;     /* as stored */
    rational pixel_aspect; /* of a stored pixel */
    asset_orientation orientation;
    bool opaque; /* no frame has any transparency */
    /* Null, or for HDR or a wide gamut, the way to ordinary video (plan/lut.h). */
    const struct lut *tone_map;

    /* Frames count from the first one shown, which begins at time 0. Frame n of a video begins at `starts[n]` units of
     * `time_unit` seconds, and `starts[frame_count]` is the end. At a constant rate `starts` is null, the unit is one
     * frame, and frame n begins at n. A sound has no frames, and `sound.duration` is its length. */
    int64_t frame_count;
    rational time_unit;
    const int64_t *starts;

    struct {
        int channels; /* 0 if it has none */
        int rate;
        uint64_t speakers; /* a bit for each channel, as a WAVE file's mask has; 0 if they have no places */
        rational duration; /* seconds from time 0 to its end */
    } sound;

    const struct media_index *index; /* what the media module needs to find a frame again */
} asset;

/* A video's frames a second. */
static inline double asset_mean_rate(const asset *video)
{
    const int64_t units = video->starts ? video->starts[video->frame_count] : video->frame_count;
    return (double)video->frame_count / ((double)units * rational_to_double(video->time_unit));
}

/* The frames between which play goes back and forth. Its zero value stands for other play. */
typedef struct frame_swing {
    int64_t low, high;
} frame_swing;

/* A frame that will be shown `due_seconds` from now; 0 means that it is showing. */
typedef struct frame_need {
    const asset *source;
    int64_t frame;
    double due_seconds;
    frame_swing swing;
} frame_need;
