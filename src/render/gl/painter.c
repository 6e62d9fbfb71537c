#include "render/gl_painter.h"

#include "base/shared.h"
#include "gl/passes.h"
#include "gl/worker.h"

typedef struct painting {
    const picture *frame; /* null, or holds a reference */
    affine to_source;
    int width, height;
} painting;

struct gl_painter {
    gl_painter_desc desc;
    gl_worker *worker;

    monitor guard; /* of `next` */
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

static void paint_next(gl_device *gl, void *context)
{
    gl_painter *self = context;
    monitor_lock(&self->guard);
    painting job = self->next;
    self->next.frame = NULL;
    monitor_unlock(&self->guard);
    if (job.frame) /* the run before may have taken it */
        paint(self, gl, &job);
}

gl_painter *gl_painter_start(const gl_painter_desc *desc, scrim_status *status)
{
    gl_painter *self = NEW(gl_painter);
    self->desc = *desc;
    monitor_init(&self->guard);
    self->worker = gl_worker_start("scrim-window", desc->context, THREAD_URGENT, desc->log);
    if (gl_worker_wait(self->worker, INT64_MAX, status) == WORKER_READY)
        return self;
    gl_painter_stop(self);
    return NULL;
}

void gl_painter_stop(gl_painter *self)
{
    if (!self)
        return;
    gl_worker_stop(self->worker);
    shared_release(self->next.frame);
    monitor_finish(&self->guard);
    free(self);
}

void gl_painter_show(gl_painter *self, const picture *frame, affine to_source, const int size[2])
{
    monitor_lock(&self->guard);
    const picture *missed = self->next.frame;
    self->next = (painting){shared_retain(frame), to_source, size[0], size[1]};
    monitor_unlock(&self->guard);
    gl_worker_post(self->worker, paint_next, self);
    shared_release(missed);
}
