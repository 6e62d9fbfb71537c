/* Looking at a view of a running show, at no cost to its outputs. The show thread only hands over what it has drawn
 * anyway, and a plan of the rest, once its frame is out. That rest and the 3D view are drawn by whoever watches, which
 * should be a thread of low priority. One thread at a time may use a watch. */
#pragma once

#include "engine/engine.h"

typedef struct view_watch view_watch;

view_watch *view_watch_create(engine *running);
void view_watch_destroy(view_watch *self); /* accepts null */

typedef struct watch_order {
    scrim_entity view; /* a screen, a projector, a camera or an output */
    const int *size;   /* of a camera's picture; null for its resolution. Other views keep their own */
    /* It is given the picture, in RGBA8, even if that has not changed; and only when that is not stale, if it can be
     * had within a second. */
    bool afresh;
    /* Watches take turns at drawing and at this, so that however many there are, they leave cores free. */
    bool (*deliver)(void *context, const picture *shown, scrim_status *status);
    void *context;
} watch_order;

/* Waits for the next tick, and delivers its picture if that differs from the last. While the show is short of time, it
 * first rests for a quarter of a second since the last delivery. */
bool view_watch_next(view_watch *self, const watch_order *order, scrim_status *status);
