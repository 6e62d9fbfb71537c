/* The thread of a sender or a receiver: it tries again and again, gives up on what takes too long, and says how it is
 * doing, once for each change. */
#pragma once

#include <stdatomic.h>

#include "base/thread.h"
#include "media/streams.h"

typedef struct lifeline_job {
    /* Connects and works until that fails, which it explains, or until it is stopped. */
    void (*attempt)(void *owner, scrim_status *cause);
    void *owner; /* the shared block that holds the lifeline */
    const char *thread_name;
    thread_priority priority;
    const char *doing, *failing; /* for messages, such as "sending to" and "cannot send to" */
    const stream_address *address;
} lifeline_job;

struct lifeline {
    lifeline_job job;
    char *name;
    logger log;
    thread *worker;
    bell wake; /* rung when it is stopped */
    _Atomic int64_t stopped_ns, skipped;

    /* The worker's own. */
    int64_t deadline_ns, grace_ns;

    monitor guard; /* of the rest */
    lifeline_report report;
    int64_t live_since_ns;
    bool ended, warned, announced, fitful, remarked;
};

void lifeline_start(lifeline *self, const lifeline_job *job, const char *name, logger log);
void lifeline_finish(lifeline *self);

bool lifeline_is_stopped(const lifeline *self);
/* On the worker: sets how long from now it may wait. 0 is for ever. */
void lifeline_allow(lifeline *self, int64_t patience_ns);
/* On the worker: whether that time is up, or it was stopped `grace_ns` ago. It is an interrupt callback for FFmpeg. */
int lifeline_must_give_up(void *self);

/* On any thread: a frame has passed. */
void lifeline_note_frame(lifeline *self, int width, int height);
/* A warning of something short of failure. Only the first is logged. */
void lifeline_remark(lifeline *self, const char *remark);
