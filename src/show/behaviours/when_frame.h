/* The trigger that the schedule indexes, so that a tick costs only those on the frames that it plays. */
#pragma once

#include "show/components.h"

typedef struct when_frame {
    int64_t frame;
    scrim_entity timeline;
} when_frame;
