/* From a layer's time to its file's, exactly. `ticks` is how long the layer has run: `t - start + held`. */
#pragma once

#include "show/components.h"

typedef struct clip_time {
    const asset *source;
    clip_end end;
    int64_t offset;
    rational speed;
    rational unit;         /* seconds */
    int64_t begin, length; /* of the window, in units. A still's length is 0 */
    wide_int num, den;     /* the units that pass in a tick */
} clip_time;

/* False unless the entity is a clip whose file is known and has a frame at `in`. */
bool clip_time_of(const scrim_world *world, scrim_entity entity, rational fps, clip_time *time);
/* Likewise from the parts. */
bool clip_time_for(const clip *played, const asset *source, rational fps, clip_time *time);

/* The ticks that the window takes, rounded up; 0 for a still or at a speed of 0. */
int64_t clip_time_length(const clip_time *time);
/* The source frame that shows. */
int64_t clip_time_frame(const clip_time *time, int64_t ticks);
/* The first tick after `ticks` that is past an end of the window, if the clip repeats; otherwise INT64_MAX. */
int64_t clip_time_next_turn(const clip_time *time, int64_t ticks);

/* How many source frames `in` and `out` can choose from. A sound counts the timeline's. */
int64_t clip_source_frames(const asset *source, rational fps);
