#include "gl/worker.h"

#include "gl/device.h"
#include "gl/headless.h"

struct gl_worker {
    gl_context context;
    logger log;
    thread *running;

    monitor guard;
    gl_worker_state state;
    scrim_status failure;
    gl_device *gl;
    gl_job *job; /* the next, or null */
    void *job_context;
    bool busy, closing;
};

static void announce(gl_worker *self, gl_worker_state state)
{
    monitor_lock(&self->guard);
    self->state = state;
    monitor_wake_all(&self->guard);
    monitor_unlock(&self->guard);
}

/* It lets go of the lock meanwhile. */
static void do_job(gl_worker *self)
{
    gl_job *job = self->job;
    void *context = self->job_context;
    self->job = NULL;
    self->busy = true;
    monitor_unlock(&self->guard);
    job(self->gl, context);
    monitor_lock(&self->guard);
    self->busy = false;
    monitor_wake_all(&self->guard);
}

static void serve(gl_worker *self)
{
    monitor_lock(&self->guard);
    while (!self->closing) {
        if (self->job)
            do_job(self);
        else
            monitor_wait(&self->guard);
    }
    monitor_unlock(&self->guard);
}

static void work(void *context)
{
    gl_worker *self = context;
    const gl_context *given = self->context.enter ? &self->context : NULL;
    gl_headless *own = given ? NULL : gl_headless_enter(&self->failure);
    if (given ? !given->enter(given->handle, &self->failure) : !own) {
        announce(self, WORKER_FAILED);
        return;
    }
    self->gl = gl_device_create(self->log);
    announce(self, WORKER_READY);
    serve(self);
    gl_device_destroy(self->gl);
    if (given)
        given->leave(given->handle);
    gl_headless_leave(own);
}

gl_worker *gl_worker_start(const char *name, gl_context context, thread_priority priority, logger log)
{
    gl_worker *self = NEW(gl_worker);
    *self = (gl_worker){context, log};
    monitor_init(&self->guard);
    self->running = thread_start(name, priority, work, self);
    return self;
}

void gl_worker_stop(gl_worker *self)
{
    if (!self)
        return;
    thread_close(self->running, &self->guard, &self->closing);
    monitor_finish(&self->guard);
    free(self);
}

gl_worker_state gl_worker_wait(gl_worker *self, int64_t deadline_ns, scrim_status *status)
{
    monitor_lock(&self->guard);
    while (self->state == WORKER_STARTING && monitor_wait_until(&self->guard, deadline_ns))
        continue;
    const gl_worker_state state = self->state;
    monitor_unlock(&self->guard);
    if (state == WORKER_FAILED)
        status_set(status, "%s", self->failure.message);
    return state;
}

void gl_worker_post(gl_worker *self, gl_job *job, void *context)
{
    monitor_lock(&self->guard);
    self->job = job;
    self->job_context = context;
    monitor_wake_all(&self->guard);
    monitor_unlock(&self->guard);
}

void gl_worker_run(gl_worker *self, gl_job *job, void *context)
{
    gl_worker_post(self, job, context);
    monitor_lock(&self->guard);
    while (self->job || self->busy)
        monitor_wait(&self->guard);
    monitor_unlock(&self->guard);
}

gl_device *gl_worker_device(const gl_worker *self)
{
    return self->gl;
}
