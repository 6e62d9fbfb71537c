/* Keeps each pass's buffers from plan to plan, and draws the passes that have changed. */
#include "render/renderer.h"

#include <assert.h>

#include "base/shared.h"
#include "base/text.h"
#include "cpu/passes.h"

typedef struct kept_pass {
    uint64_t key;
    recipe drawn;
    picture *result;
    picture_pool buffers;
    void *store; /* its function's */
} kept_pass;

struct renderer {
    char *name;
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

renderer *renderer_create(const renderer_desc *desc)
{
    const kernels *run = desc->portable ? &kernels_portable : best_kernels();
    renderer *self = NEW(renderer);
    self->run = run;
    self->pool = jobs_create(desc->threads, desc->priority);
    self->drawing = canvas_create(run, self->pool);
    int threads = jobs_thread_count(self->pool);
    self->name = text_format("cpu (%s, %d thread%s)", run->name, threads, threads == 1 ? "" : "s");
    return self;
}

static void drop_passes_from(renderer *self, size_t first)
{
    while (self->passes.count > first) {
        kept_pass *kept = &self->passes.items[--self->passes.count];
        recipe_finish(&kept->drawn);
        shared_release(kept->result);
        picture_pool_finish(&kept->buffers);
        shared_release(kept->store);
    }
}

void renderer_destroy(renderer *self)
{
    if (!self)
        return;
    drop_passes_from(self, 0);
    ARRAY_FREE(self->passes);
    ARRAY_FREE(self->results);
    recipe_finish(&self->asked);
    canvas_destroy(self->drawing);
    jobs_destroy(self->pool);
    free(self->name);
    free(self);
}

const char *renderer_name(const renderer *self)
{
    return self->name;
}

/* Moves what is kept for `key` to `place`, where it already is while the plan keeps its shape. */
static void bring_pass(renderer *self, uint64_t key, size_t place)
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

static void redraw(renderer *self, kept_pass *kept)
{
    if (kept->drawn.pass.kind != self->asked.pass.kind) {
        shared_release(kept->store);
        kept->store = NULL;
    }
    recipe_clear(&kept->drawn);
    recipe_copy(&kept->drawn, &self->asked);
    shared_release(kept->result);
    kept->result = picture_pool_take(&kept->buffers, PICTURE_RGBA8, kept->drawn.pass.width, kept->drawn.pass.height);
    cpu_pass_draw(&(cpu_pass){&kept->drawn, kept->result, self->pool, self->run, self->run != &kernels_portable,
                              self->drawing, &kept->store});
}

void renderer_draw(renderer *self, const frame_plan *plan)
{
    for (size_t i = 0; i < plan->passes.count; i++)
        bring_pass(self, plan->passes.items[i].key, i);
    drop_passes_from(self, plan->passes.count);

    self->results.count = 0;
    for (size_t i = 0; i < plan->passes.count; i++) {
        kept_pass *kept = &self->passes.items[i];
        recipe_read(&self->asked, plan, &plan->passes.items[i], self->results.items);
        if (!recipe_equal(&self->asked, &kept->drawn))
            redraw(self, kept);
        recipe_clear(&self->asked);
        ARRAY_PUSH(self->results, kept->result);
    }
}

const picture *renderer_result(const renderer *self, uint32_t pass)
{
    assert(pass < self->results.count);
    return self->results.items[pass];
}
