/* Rendering a range of a show as fast as it can be drawn. A range gives what a render from frame 0 has there, so it may
 * begin with a run-up of ticks that are not given. */
#pragma once

#include "engine/presenter.h"

typedef struct offline_desc {
    scrim_entity view;  /* zero draws nothing */
    int64_t first, end; /* frames of the show's timeline; the end is excluded, and may lie past the timeline's */
    int64_t hold;       /* ticks parked at each break */
    bool has_plugins;   /* whose systems may remember anything */
    bool has_sound;     /* otherwise `is_near` below means nothing */
    presenter_desc drawing;

    /* Given each tick of the run-up, with its number in a whole render. Those that are near enough to be heard in the
     * first frame say so. Returning false ends the render. */
    bool (*pass)(void *context, const show_run *run, int64_t number, bool is_near, scrim_status *status);
    /* Given each tick, with its picture or null. Returning false ends the render. */
    bool (*take)(void *context, const show_run *run, const picture *frame, scrim_status *status);
    void *context;
} offline_desc;

/* How many ticks it will give, unless behaviours move the transport. */
int64_t offline_tick_count(const scrim_world *snapshot, const offline_desc *desc);

bool offline_render(const scrim_world *snapshot, const offline_desc *desc, scrim_status *status);
