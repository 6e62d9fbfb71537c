/* How other threads reach the show thread without a lock that it could wait on. */
#pragma once

#include <stdatomic.h>

#include "base/thread.h"
#include "engine/engine.h"

/* One of: a question, a view, or inputs. */
typedef struct request {
    void (*question)(const show_run *run, engine_counts counts, void *context);
    void *context;

    scrim_entity view;
    struct stage_shot *shot; /* which is left empty if there is no such view */
    bool exact;              /* it waits for a picture that is not stale */
    bool composed;           /* on this tick */
    int64_t rested_ns;       /* before which a show that is short of time leaves it waiting */
    int64_t give_up_ns;      /* on being exact, and on a tick with time to spare */
    int64_t handover_ns;     /* what filling the shot has cost of late, which is brought up to date */

    show_input *inputs;
    size_t input_count;

    bool awaited; /* it is on its sender's stack; otherwise it is one allocation, with its inputs */
    bell done;
    struct request *next;
} request;

typedef struct inbox {
    _Atomic(request *) newest;
    atomic_size_t unawaited_inputs;
    bell doorbell;
} inbox;

void inbox_init(inbox *self);
/* Ends the requests that are still in it. */
void inbox_finish(inbox *self);

/* Returns once the show thread has ended the request. */
void inbox_await(inbox *self, request *asked);
bool inbox_post(inbox *self, show_input *inputs, size_t count);

/* For the show thread: all that has come, oldest first, linked by `next`. */
request *inbox_take(inbox *self);
void inbox_end(inbox *self, request *done);
