#include "render/view_renderer.h"

#include "base/shared.h"
#include "gl/worker.h"
#include "view/frame.h"

/* Four samples a pixel would then take over half a gigabyte. */
enum { MOST_SUPERSAMPLED_PIXELS = 2560 * 1600 };

struct view_renderer {
    gl_worker *worker;
    bool live, has_gl;
    view_kept kept;
    picture_pool results;
    view_counts counts;

    /* The frame in hand. */
    const view_list *list;
    picture *result;
    GLenum error;
};

view_renderer *view_renderer_create(bool live, logger log)
{
    view_renderer *self = NEW(view_renderer);
    self->live = live;
    self->worker = gl_worker_start("scrim-gl", (gl_context){0}, live ? THREAD_SPARE : THREAD_NORMAL, log);
    return self;
}

static void finish_kept(gl_device *gl, void *context)
{
    (void)gl;
    view_kept *kept = context;
    uploads_finish(&kept->uploads);
    view_shadows_finish(kept);
    glDeleteFramebuffers(1, &kept->framebuffer);
    glDeleteRenderbuffers(1, &kept->depth);
    glDeleteVertexArrays(1, &kept->stroke_array);
    glDeleteBuffers(1, &kept->stroke_buffer);
}

void view_renderer_destroy(view_renderer *self)
{
    if (!self)
        return;
    if (self->has_gl)
        gl_worker_run(self->worker, finish_kept, &self->kept);
    gl_worker_stop(self->worker);
    picture_pool_finish(&self->results);
    free(self);
}

static void draw_frame(gl_device *gl, void *context)
{
    view_renderer *self = context;
    const int *size = self->list->size;
    view_frame frame = {gl, self->list, &self->kept, .draft = self->live && gl->software};
    const bool large = size[0] * size[1] > MOST_SUPERSAMPLED_PIXELS || MAX(size[0], size[1]) > VIEW_MOST_SIDE / 2;
    frame.samples = frame.draft || large ? 1 : 2;
    frame.counts.uploads = uploads_follow(&self->kept.uploads, gl, self->list);
    frame.counts.meshes_kept = (int)self->kept.uploads.meshes.count;
    gl_device_reset(gl);
    view_draw_shadows(&frame);
    view_draw_solids(&frame);
    view_measure_tiles(&frame);
    view_draw_lamps(&frame);
    view_draw_haze(&frame);
    view_draw_sheen(&frame);
    gl_image *result = view_develop(&frame);
    view_draw_strokes(&frame, result);
    glReadPixels(0, 0, size[0], size[1], GL_RGBA, GL_UNSIGNED_BYTE, self->result->planes[0]);

    gl_image *const images[] = {result,      frame.light, frame.paint,  frame.form,
                                frame.tiles, frame.haze,  frame.mirror, frame.bloom};
    for (size_t i = 0; i < COUNT_OF(images); i++)
        shared_release(images[i]);
    self->counts = frame.counts;
    self->error = glGetError();
    gl_device_end_frame(gl, (picture_span){0}, (picture_span){0});
}

const picture *view_renderer_draw(view_renderer *self, const view_list *list, scrim_status *status)
{
    if (!(self->has_gl = gl_worker_wait(self->worker, INT64_MAX, status) == WORKER_READY)) {
        status_set_prefix(status, "the 3D view needs OpenGL");
        return NULL;
    }
    self->list = list;
    self->result = picture_pool_take(&self->results, PICTURE_RGBA8, list->size[0], list->size[1]);
    self->result->opaque = true;
    gl_worker_run(self->worker, draw_frame, self);
    if (self->error == GL_NO_ERROR)
        return self->result;
    if (self->error == GL_OUT_OF_MEMORY)
        status_set(status, "OpenGL has too little memory for a 3D view of %d by %d", list->size[0], list->size[1]);
    else
        status_set(status, "OpenGL reports error 0x%04x in the 3D view", self->error);
    shared_release(self->result);
    return NULL;
}

view_counts view_renderer_counts(const view_renderer *self)
{
    return self->counts;
}
