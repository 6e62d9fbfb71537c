/* A thread that has an OpenGL context current for all its life. So a renderer can be used from any thread, it disturbs
 * no context of a program that embeds Scrim, and a driver can load while a show goes on. One thread at a time may give
 * a worker jobs. */
#pragma once

#include "base/log.h"
#include "base/thread.h"
#include "gl/image.h"
#include "render/gl_context.h"

typedef struct gl_worker gl_worker;

typedef void gl_job(gl_device *gl, void *context);

/* Returns at once. With no context, it makes a headless one. `name` is the thread's. */
gl_worker *gl_worker_start(const char *name, gl_context context, thread_priority priority, logger log);
/* Accepts null. A job that has not begun is dropped. */
void gl_worker_stop(gl_worker *self);

typedef enum gl_worker_state { WORKER_STARTING, WORKER_READY, WORKER_FAILED } gl_worker_state;

/* Waits until the deadline, at most, for it to have started. If it has failed, `status` says why. */
gl_worker_state gl_worker_wait(gl_worker *self, int64_t deadline_ns, scrim_status *status);

/* The rest need it ready. */

/* Has a job run on its thread after the one in hand, in place of any other that has not begun. It never waits. */
void gl_worker_post(gl_worker *self, gl_job *job, void *context);
/* Likewise, and returns when the job has ended. */
void gl_worker_run(gl_worker *self, gl_job *job, void *context);
gl_device *gl_worker_device(const gl_worker *self); /* only to be read */
