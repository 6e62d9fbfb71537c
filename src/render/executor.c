#include "executor.h"

#include <assert.h>

#include "base/shared.h"
#include "base/text.h"
#include "cpu/passes.h"
#include "gl/passes.h"
#include "gl/readback.h"

typedef enum drawn_by { BY_CPU, BY_GL, BY_GL_LINEAR, BY_STAND_IN } drawn_by;

typedef struct kept_pass {
    uint64_t key;
    recipe drawn;
    drawn_by by;
    const picture *result;
    picture_pool buffers;
    void *store; /* its function's */
} kept_pass;

struct executor {
    const kernels *run;
    jobs *pool;
    canvas *drawing;
    recipe asked;
    /* Both in the order of the last plan. */
    ARRAY(kept_pass) passes;
    ARRAY(const picture *) results;
};

static const kernels *best_kernels(void)
{
#ifdef HAVE_AVX2_KERNELS
    if (__builtin_cpu_supports("avx2"))
        return &kernels_avx2;
#endif
    return &kernels_portable;
}

executor *executor_create(const renderer_desc *desc)
{
    executor *self = NEW(executor);
    self->run = desc->portable ? &kernels_portable : best_kernels();
    self->pool = jobs_create(desc->threads, desc->priority);
    self->drawing = canvas_create(self->run, self->pool);
    return self;
}

static void drop_passes_from(executor *self, size_t first)
{
    while (self->passes.count > first) {
        kept_pass *kept = &self->passes.items[--self->passes.count];
        recipe_finish(&kept->drawn);
        shared_release(kept->result);
        picture_pool_finish(&kept->buffers);
        shared_release(kept->store);
    }
}

void executor_destroy(executor *self)
{
    drop_passes_from(self, 0);
    ARRAY_FREE(self->passes);
    ARRAY_FREE(self->results);
    recipe_finish(&self->asked);
    canvas_destroy(self->drawing);
    jobs_destroy(self->pool);
    free(self);
}

char *executor_cpu_name(const executor *self)
{
    int threads = jobs_thread_count(self->pool);
    return text_format("cpu (%s, %d thread%s)", self->run->name, threads, threads == 1 ? "" : "s");
}

bool executor_needs_gl(const frame_plan *plan)
{
    ARRAY_EACH (pass, plan->passes)
        if (plan->linear || (pass->kind != PASS_HOLD && !cpu_pass_function_for(pass->kind)))
            return true;
    return false;
}

/* Moves what is kept for `key` to `place`, where it already is while the plan keeps its shape. */
static void bring_pass(executor *self, uint64_t key, size_t place)
{
    size_t found = place;
    while (found < self->passes.count && self->passes.items[found].key != key)
        found++;
    if (found == self->passes.count)
        ARRAY_PUSH(self->passes, (kept_pass){.key = key});
    kept_pass moved = self->passes.items[found];
    self->passes.items[found] = self->passes.items[place];
    self->passes.items[place] = moved;
}

static drawn_by choose(pass_kind kind, const gl_device *gl, bool prefer_gl)
{
    const bool cpu_can = cpu_pass_function_for(kind);
    if (gl && gl_pass_function_for(kind) && (prefer_gl || gl->linear || !cpu_can))
        return gl->linear ? BY_GL_LINEAR : BY_GL;
    return cpu_can ? BY_CPU : BY_STAND_IN;
}

static void draw_on_cpu(executor *self, kept_pass *kept, gl_device *gl)
{
    ARRAY_EACH (input, self->asked.inputs) {
        gl_image *image = gl_image_of(*input);
        if (image)
            *input = shared_retain(gl_read_back(gl, image));
        shared_release(image);
    }
    plan_draw room;
    const recipe what = kept->by == BY_STAND_IN ? recipe_stand_in(&self->asked, &room) : self->asked;
    picture *out = picture_pool_take(&kept->buffers, PICTURE_RGBA8, what.pass.width, what.pass.height);
    cpu_pass_function *draw = cpu_pass_function_for(what.pass.kind);
    draw(&(cpu_pass){&what, out, self->pool, self->run, self->run != &kernels_portable, self->drawing, &kept->store});
    kept->result = out;
}

static void draw_on_gl(kept_pass *kept, gl_device *gl)
{
    const plan_pass *pass = &kept->drawn.pass;
    gl_image *out = gl_image_take(gl, pass->kind == PASS_DEPTH ? GL_R32F : GL_RGBA16F, pass->width, pass->height);
    out->is_result = true;
    gl_device_reset(gl);
    gl_pass_function_for(pass->kind)(&(gl_pass){gl, &kept->drawn, out, &kept->store});
    kept->result = &out->base;
}

static void redraw(executor *self, kept_pass *kept, drawn_by by, gl_device *gl)
{
    if (kept->drawn.pass.kind != self->asked.pass.kind || kept->by != by) {
        shared_release(kept->store);
        kept->store = NULL;
        picture_pool_finish(&kept->buffers);
    }
    kept->by = by;
    recipe_clear(&kept->drawn);
    recipe_copy(&kept->drawn, &self->asked);
    shared_release(kept->result);
    if (by == BY_GL || by == BY_GL_LINEAR)
        draw_on_gl(kept, gl);
    else
        draw_on_cpu(self, kept, gl);
}

/* PASS_HOLD draws nothing, so it is the same on every back end. */
static void hold(kept_pass *kept, const recipe *what)
{
    const picture *fresh = what->inputs.items[0], *held = kept->result;
    if (what->details.items[0] && held && held->width == fresh->width && held->height == fresh->height)
        return;
    kept->result = shared_retain(fresh);
    shared_release(held);
}

void executor_draw(executor *self, const frame_plan *plan, gl_device *gl, bool prefer_gl)
{
    for (size_t i = 0; i < plan->passes.count; i++)
        bring_pass(self, plan->passes.items[i].key, i);
    drop_passes_from(self, plan->passes.count);

    if (gl)
        gl->linear = plan->linear;
    self->results.count = 0;
    for (size_t i = 0; i < plan->passes.count; i++) {
        kept_pass *kept = &self->passes.items[i];
        const drawn_by by = choose(plan->passes.items[i].kind, gl, prefer_gl);
        recipe_read(&self->asked, plan, &plan->passes.items[i], self->results.items);
        if (self->asked.pass.kind == PASS_HOLD)
            hold(kept, &self->asked);
        else if (by != kept->by || !recipe_equal(&self->asked, &kept->drawn))
            redraw(self, kept, by, gl);
        recipe_clear(&self->asked);
        ARRAY_PUSH(self->results, kept->result);
    }
    if (gl)
        gl_device_end_frame(gl, (picture_span){plan->textures.items, plan->textures.count},
                            (picture_span){self->results.items, self->results.count});
}

const picture *executor_result(const executor *self, uint32_t pass)
{
    assert(pass < self->results.count);
    return self->results.items[pass];
}
