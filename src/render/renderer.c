/* Chooses a back end, starts OpenGL when it is needed, and from then on does all drawing on its thread. */
#include "render/renderer.h"

#include "base/text.h"
#include "executor.h"
#include "gl/device.h"
#include "gl/readback.h"
#include "gl/worker.h"
#include "rehearsal.h"

struct renderer {
    renderer_desc desc;
    char *name;
    executor *passes;
    gl_worker *worker; /* null until OpenGL is wanted */
    bool has_gl, has_complained;
    const frame_plan *plan; /* in hand */
};

bool render_backend_named(const char *name, render_backend *backend)
{
    static const char *const names[] = {[BACKEND_CPU] = "cpu", [BACKEND_GL] = "gl", [BACKEND_AUTO] = "auto"};
    for (*backend = 0; *backend < COUNT_OF(names); ++*backend)
        if (text_equal(name, names[*backend]))
            return true;
    return false;
}

void renderer_prepare_gl(renderer *self)
{
    if (!self->worker)
        self->worker = gl_worker_start("scrim-gl", self->desc.context, self->desc.priority, self->desc.log);
}

/* False if it is still loading. A failure is reported once, with its `outcome` unless that is null. */
static bool wait_for_gl(renderer *self, int64_t deadline_ns, const char *outcome)
{
    scrim_status status;
    renderer_prepare_gl(self);
    const gl_worker_state state = gl_worker_wait(self->worker, deadline_ns, &status);
    self->has_gl = state == WORKER_READY;
    if (state == WORKER_FAILED && outcome && !self->has_complained) {
        log_say(&self->desc.log, LOG_WARNING, "there is no OpenGL, so %s: %s", outcome, status.message);
        self->has_complained = true;
    }
    return state != WORKER_STARTING;
}

static render_backend settle_backend(renderer *self)
{
    const bool asked = self->desc.backend == BACKEND_GL;
    if (!asked && (self->desc.backend == BACKEND_CPU || !gl_gpu_may_exist()))
        return BACKEND_CPU;
    wait_for_gl(self, INT64_MAX, asked ? "cpu draws, without shaders or a linear working space" : NULL);
    return self->has_gl && (asked || !gl_worker_device(self->worker)->software) ? BACKEND_GL : BACKEND_CPU;
}

renderer *renderer_create(const renderer_desc *desc)
{
    renderer *self = NEW(renderer);
    self->desc = *desc;
    self->passes = executor_create(desc);
    self->desc.backend = settle_backend(self);
    self->name = self->desc.backend == BACKEND_GL ? text_format("gl (%s)", gl_worker_device(self->worker)->name)
                                                  : executor_cpu_name(self->passes);
    return self;
}

static void run(renderer *self, void (*job)(gl_device *gl, void *context))
{
    if (self->has_gl)
        gl_worker_run(self->worker, job, self);
    else
        job(NULL, self);
}

static void destroy_passes(gl_device *gl, void *context)
{
    (void)gl;
    executor_destroy(((renderer *)context)->passes);
}

void renderer_destroy(renderer *self)
{
    if (!self)
        return;
    run(self, destroy_passes);
    gl_worker_stop(self->worker);
    free(self->name);
    free(self);
}

const char *renderer_name(const renderer *self)
{
    return self->name;
}

static void draw_passes(gl_device *gl, void *context)
{
    const renderer *self = context;
    executor_draw(self->passes, self->plan, gl, self->desc.backend == BACKEND_GL);
}

bool renderer_draw_by(renderer *self, const frame_plan *plan, int64_t deadline_ns)
{
    const bool in_time = self->has_gl || !executor_needs_gl(plan) ||
                         wait_for_gl(self, deadline_ns, "shaders and a linear working space are left out");
    self->plan = plan;
    run(self, draw_passes);
    return in_time;
}

void renderer_draw(renderer *self, const frame_plan *plan)
{
    renderer_draw_by(self, plan, INT64_MAX);
}

void renderer_rehearse(renderer *self)
{
    /* Software would take seconds over it, and cannot keep a show's pace anyway. */
    if (self->desc.backend != BACKEND_GL || gl_worker_device(self->worker)->software)
        return;
    frame_plan plan = {0};
    rehearsal_plan(&plan);
    renderer_draw(self, &plan);
    plan_finish(&plan);
}

static void read_back(gl_device *gl, void *image)
{
    gl_read_back(gl, image);
}

const picture *renderer_result(const renderer *self, uint32_t pass)
{
    const picture *result = executor_result(self->passes, pass);
    gl_image *image = gl_image_of(result);
    if (image && !image->pixels)
        gl_worker_run(self->worker, read_back, image);
    return image ? image->pixels : result;
}

const picture *renderer_result_in_place(const renderer *self, uint32_t pass)
{
    return self->desc.backend == BACKEND_GL ? executor_result(self->passes, pass) : renderer_result(self, pass);
}

const picture *renderer_result_in_memory(const renderer *self, uint32_t pass)
{
    const picture *result = executor_result(self->passes, pass);
    return gl_image_of(result) ? NULL : result;
}
