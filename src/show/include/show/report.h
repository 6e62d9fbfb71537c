/* What an operator wants to know of a timeline. */
#pragma once

#include "show/schedule.h"
#include "show/transport.h"

typedef struct timeline_report {
    transport_state state;
    int64_t frame, duration;
    scrim_entity cue;      /* the last at or before the playhead */
    scrim_entity next_cue; /* the one standing by, or else the first after the playhead */
    bool standing_by;
    double next_cue_seconds; /* of playing, not counting waits; 0 for one that GO would fire now */
    mark next_break;
    double next_break_seconds;
} timeline_report;

/* False if the entity is not a timeline. */
bool timeline_report_of(const scrim_world *run, scrim_entity line, timeline_report *report);
