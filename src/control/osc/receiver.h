/* Takes OSC packets into the show, each message at its time. */
#pragma once

#include "gate.h"
#include "osc/packet.h"

/* A time tag further ahead than this is taken for a wrong clock, and its messages act at once. */
enum { OSC_FURTHEST_SECONDS = 60, OSC_MOST_WAITING = 4096 };

/* Its zero value is empty. */
typedef struct osc_receiver {
    osc_parts arrived;
    osc_parts waiting; /* by `due`, which here is in seconds of clock_now_ns() */
} osc_receiver;

/* A moment by both clocks. */
typedef struct osc_moment {
    int64_t ns;
    double tag;
} osc_moment;

void osc_receiver_finish(osc_receiver *self);
void osc_receive(osc_receiver *self, gate *into, const uint8_t *bytes, size_t size, osc_moment now);
/* Lets in what has become due. Returns when the next will, or INT64_MAX. */
int64_t osc_receiver_catch_up(osc_receiver *self, gate *into, int64_t now_ns);
