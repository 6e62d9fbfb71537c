/* Workers that read files, so that a slow disk holds up no edit. One thread uses a prober. */
#pragma once

#include "base/memory.h"
#include "files/file_reader.h"

typedef struct prober prober;

typedef enum probe_outcome {
    PROBE_READ,
    PROBE_FAILED,
    PROBE_SAME,     /* the file is as `known` says */
    PROBE_CHANGING, /* it is not, but differs from `seen` too, so it may be half written */
} probe_outcome;

/* In the order in which they are taken. */
typedef enum probe_turn {
    PROBE_NOW,   /* a first reading, which prober_wait() waits for */
    PROBE_LATER, /* one that leaves most cores to a running show */
    PROBE_AGAIN, /* read it only if it has changed and come to rest */
    PROBE_TURNS,
} probe_turn;

/* The prober's from prober_submit() until prober_collect() hands it back. */
typedef struct probe_job {
    const file_reader *reader;
    const char *path, *options; /* the path may be null */
    const void *origin;
    probe_turn turn;
    file_stamp known, seen;

    probe_outcome outcome;
    int64_t rest_until_ns; /* before which it is too costly to look again */
    const void *block;     /* a reference for the collector */
    char *failure;         /* to free() */
    struct probe_job *next;
} probe_job;

prober *prober_create(bool live);
/* `wake`, which may be null, is called on a worker's thread when a job has news. */
void prober_set_wake(prober *self, void (*wake)(void *context), void *context);
/* Returns the finished jobs that were not collected, linked by `next`. It leaves behind workers that are stuck. */
probe_job *prober_destroy(prober *self);

void prober_submit(prober *self, probe_job *job);
/* The finished jobs, linked by `next`. */
probe_job *prober_collect(prober *self);
/* Hands back the PROBE_LATER jobs that have not begun, likewise. */
probe_job *prober_withdraw_later(prober *self);
/* Names, once each, the jobs that are taking too long, or null. They are still the prober's, and may yet finish. */
probe_job *prober_next_overdue(prober *self);
/* Waits until every job that is PROBE_NOW has finished or is overdue, or until the deadline. */
void prober_wait(prober *self, int64_t deadline_ns);
