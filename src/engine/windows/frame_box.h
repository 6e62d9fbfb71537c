/* Hands the newest frame from the show thread to one other, with neither ever waiting. */
#pragma once

#include <stdatomic.h>

#include "engine/presenter.h"

typedef struct frame_set {
    ARRAY(view_picture) views; /* each holds a reference */
    bool moving;               /* the show's timeline is playing or parked */
} frame_set;

/* Three sets: one being filled, one being read, and one between them. */
typedef struct frame_box {
    frame_set sets[3];
    unsigned filling, reading;
    atomic_uint between;
} frame_box;

void frame_box_init(frame_box *self);
void frame_box_finish(frame_box *self);

void frame_box_put(frame_box *self, const show_run *run, const view_picture *views, size_t count);
/* Moves on to the newest set, if there is a newer one, and says so. */
bool frame_box_take(frame_box *self);
const frame_set *frame_box_current(const frame_box *self);
