#include "render/gl_painter.h"

#include "base/shared.h"
#include "base/thread.h"
#include "gl/passes.h"

typedef struct painting {
    const picture *frame; /* null, or holds a reference */
    affine to_source;
    int width, height;
} painting;

struct gl_painter {
    gl_painter_desc desc;
    thread *running;

    monitor guard;
    bool started, entered, closing;
    scrim_status failure;
    painting next;
};

static void paint(const gl_painter *self, gl_device *gl, painting *job)
{
    if (gl_image_of(job->frame))
        gl_wait_for(gl_image_of(job->frame)->ready);
    const affine from_bottom = {.xx = 1, .yy = -1, .y0 = job->height};
    plan_draw draw = {SOURCE_TEXTURE, .to_source = affine_then(from_bottom, job->to_source), .crop = {0, 0, 1, 1},
                      .opacity = 1};
    const recipe what = {.pass.background = {0, 0, 0, 1}, .draws = {&draw, 1}, .inputs = {&job->frame, 1}};
    gl_image window = {{PICTURE_TEXTURE, job->width, job->height}};
    gl_device_reset(gl);
    gl_composite(&(gl_pass){gl, &what, &window});
    gl_device_end_frame(gl, (picture_span){0}, (picture_span){0});
    self->desc.swap(self->desc.context.handle);
    /* Once the frame is released, the renderer may draw over it. */
    gl_wait_for(gl->last_frames[0]);
    shared_release(job->frame);
}

/* False once it is to stop. */
static bool take_next(gl_painter *self, painting *job)
{
    monitor_lock(&self->guard);
    while (!self->closing && !self->next.frame)
        monitor_wait(&self->guard);
    const bool open = !self->closing;
    if (open) {
        *job = self->next;
        self->next.frame = NULL;
    }
    monitor_unlock(&self->guard);
    return open;
}

static void work(void *context)
{
    gl_painter *self = context;
    const gl_context *own = &self->desc.context;
    const bool entered = own->enter(own->handle, &self->failure);
    monitor_lock(&self->guard);
    self->started = true;
    self->entered = entered;
    monitor_wake_all(&self->guard);
    monitor_unlock(&self->guard);
    if (!entered)
        return;
    gl_device *gl = gl_device_create(self->desc.log);
    for (painting job; take_next(self, &job);)
        paint(self, gl, &job);
    gl_device_destroy(gl);
    own->leave(own->handle);
}

gl_painter *gl_painter_start(const gl_painter_desc *desc, scrim_status *status)
{
    gl_painter *self = NEW(gl_painter);
    self->desc = *desc;
    monitor_init(&self->guard);
    self->running = thread_start("scrim-window", THREAD_URGENT, work, self);
    monitor_lock(&self->guard);
    while (!self->started)
        monitor_wait(&self->guard);
    monitor_unlock(&self->guard);
    if (self->entered)
        return self;
    status_set(status, "%s", self->failure.message);
    gl_painter_stop(self);
    return NULL;
}

void gl_painter_stop(gl_painter *self)
{
    if (!self)
        return;
    thread_close(self->running, &self->guard, &self->closing);
    shared_release(self->next.frame);
    monitor_finish(&self->guard);
    free(self);
}

void gl_painter_show(gl_painter *self, const picture *frame, affine to_source, const int size[2])
{
    monitor_lock(&self->guard);
    const picture *missed = self->next.frame;
    self->next = (painting){shared_retain(frame), to_source, size[0], size[1]};
    monitor_wake_all(&self->guard);
    monitor_unlock(&self->guard);
    shared_release(missed);
}
