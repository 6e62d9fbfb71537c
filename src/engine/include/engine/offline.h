/* Rendering a range of a show as fast as it can be drawn. */
#pragma once

#include "engine/presenter.h"

typedef struct offline_desc {
    scrim_entity view;  /* zero draws nothing */
    int64_t first, end; /* frames of the show's timeline; the end is excluded, and may lie past the timeline's */
    int64_t hold;       /* ticks parked at each break */
    presenter_desc drawing;

    /* Given each tick, with its picture or null. Returning false ends the render. */
    bool (*take)(void *context, const show_run *run, const picture *frame, scrim_status *status);
    void *context;
} offline_desc;

/* How many ticks it will give, unless behaviours move the transport. */
int64_t offline_tick_count(const scrim_world *snapshot, const offline_desc *desc);

bool offline_render(const scrim_world *snapshot, const offline_desc *desc, scrim_status *status);
