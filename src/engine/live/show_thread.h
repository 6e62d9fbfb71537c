/* The thread that ticks and draws. */
#pragma once

#include "engine/pace.h"
#include "live/edit_thread.h"
#include "live/inbox.h"
#include "show/compose.h"

typedef ARRAY(request *) request_list;

typedef struct show_thread {
    /* Set before it starts. */
    edit_thread *editor;
    presenter *drawing;
    engine_clock clock;
    ARRAY(engine_listener) listeners;

    inbox requests;
    atomic_bool closing;
    thread *running;

    /* Its own. */
    pace pacing;
    engine_counts counts;
    int64_t strained_until_ns;
    int64_t stirred_ns; /* when it last had an edit or an input */
    entity_list presented;
    request_list for_tick, for_view;
    ARRAY(show_input) inputs;
    ARRAY(view_picture) views;
} show_thread;

void show_thread_start(show_thread *self);
void show_thread_stop(show_thread *self);
