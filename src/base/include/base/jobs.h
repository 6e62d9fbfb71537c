/* A loop spread over threads. */
#pragma once

#include <stddef.h>

#include "base/thread.h"

typedef struct jobs jobs;

/* `worker` is below jobs_thread_count(), and no two jobs run with the same one at once: use it to pick scratch. */
typedef void job_function(void *context, size_t index, int worker);

/* `threads` counts the caller's own; 0 means one for each core. */
jobs *jobs_create(int threads, thread_priority priority);
void jobs_destroy(jobs *pool);
int jobs_thread_count(const jobs *pool);

/* Runs `job` for each index below `count` and returns when all are done. The caller works too. One caller at a time. */
void jobs_run(jobs *pool, size_t count, job_function *job, void *context);
