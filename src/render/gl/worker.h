/* A thread that has an OpenGL context current for all its life. So a renderer can be used from any thread, it disturbs
 * no context of a program that embeds Scrim, and a driver can load while a show goes on. One thread at a time may use a
 * worker. */
#pragma once

#include "base/log.h"
#include "base/thread.h"
#include "gl/image.h"
#include "render/gl_context.h"

typedef struct gl_worker gl_worker;

/* Returns at once. With no context, it makes a headless one. */
gl_worker *gl_worker_start(gl_context context, thread_priority priority, logger log);
void gl_worker_stop(gl_worker *self); /* accepts null */

typedef enum gl_worker_state { WORKER_STARTING, WORKER_READY, WORKER_FAILED } gl_worker_state;

/* Waits until the deadline, at most, for it to have started. If it has failed, `status` says why. */
gl_worker_state gl_worker_wait(gl_worker *self, int64_t deadline_ns, scrim_status *status);
/* These two need it ready. The first runs a job on its thread, and returns after that. */
void gl_worker_run(gl_worker *self, void (*job)(gl_device *gl, void *context), void *context);
gl_device *gl_worker_device(const gl_worker *self); /* only to be read */
