/* From a container's rounded timestamps to the times that were meant. */
#pragma once

#include "plan/asset.h"

typedef struct timing_desc {
    const int64_t *times; /* of each frame, strictly rising */
    int64_t count;
    int64_t last_duration; /* 0 if unknown */
    rational tick;         /* the seconds in one unit of the above */
    rational stated_rate;  /* what the container claims; 0 if nothing */
} timing_desc;

/* Sets an asset's frame_count, time_unit and starts. */
void timing_fill(asset *made, const timing_desc *desc);
