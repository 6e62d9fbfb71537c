#include "cpu/canvas.h"

#include <stdatomic.h>

#include "cpu/tile.h"

struct canvas {
    jobs *pool;
    prefilter *shrinker;
    ARRAY(tile_painter *) painters; /* one for each thread */

    /* The pass in hand. */
    const recipe *what;
    picture *out;
    ARRAY(layer) layers;
    ARRAY(rect) seen; /* for each layer */
    atomic_bool translucent;
};

canvas *canvas_create(const kernels *run, jobs *pool)
{
    canvas *self = NEW(canvas);
    self->pool = pool;
    self->shrinker = prefilter_create(run, pool);
    for (int i = 0; i < jobs_thread_count(pool); i++)
        ARRAY_PUSH(self->painters, tile_painter_create(run));
    return self;
}

void canvas_destroy(canvas *self)
{
    prefilter_destroy(self->shrinker);
    ARRAY_EACH (painter, self->painters)
        free(*painter);
    ARRAY_FREE(self->painters);
    ARRAY_FREE(self->layers);
    ARRAY_FREE(self->seen);
    free(self);
}

/* Returns whether any of them is shrunk. */
static bool make_layers(canvas *self)
{
    const rect whole = {0, 0, self->out->width, self->out->height};
    bool shrunk = false;
    self->layers.count = self->seen.count = 0;
    for (size_t i = 0; i < self->what->draws.count; i++) {
        layer made;
        if (!layer_make(&made, &self->what->draws.items[i], self->what->inputs.items[i], whole))
            continue;
        ARRAY_PUSH(self->layers, made);
        ARRAY_PUSH(self->seen, (rect){0});
        shrunk |= layer_is_shrunk(&made);
    }
    return shrunk;
}

/* Finds the box around the pixels in which each layer is not hidden. */
static void find_seen(canvas *self)
{
    const layer *layers = self->layers.items;
    for (size_t tile = 0; tile < tile_count(self->out); tile++) {
        const rect area = tile_area(self->out, tile);
        const layer *base = tile_base(layers, self->layers.count, area);
        for (size_t i = base ? (size_t)(base - layers) : 0; i < self->layers.count; i++)
            if (outline_overlap(&layers[i].shape, area) != OVERLAP_NONE)
                self->seen.items[i] = rect_union(self->seen.items[i], rect_intersection(area, layers[i].shape.bounds));
    }
}

static bool draw_tile(const canvas *self, tile_painter *painter, rect area)
{
    const plan_pass *pass = &self->what->pass;
    if (pass->kind == PASS_MIX) {
        const float amount = *(const float *)self->what->details.items;
        return tile_mix(painter, self->out, area, self->what->inputs.items[0], self->what->inputs.items[1],
                        amount > 0 ? MIN(amount, 1) : 0);
    }
    return tile_composite(painter, self->out, area, sample_of_color(pass->background), self->layers.items,
                          self->layers.count);
}

static void run_tile(void *context, size_t index, int worker)
{
    canvas *self = context;
    if (!draw_tile(self, self->painters.items[worker], tile_area(self->out, index)))
        atomic_store(&self->translucent, true);
}

void canvas_draw(canvas *self, picture *out, const recipe *what, prefilter_cache *copies)
{
    self->what = what;
    self->out = out;
    if (make_layers(self))
        find_seen(self);
    prefilter_layers(self->shrinker, copies, self->layers.items, self->seen.items, self->layers.count);
    atomic_store(&self->translucent, false);
    jobs_run(self->pool, tile_count(out), run_tile, self);
    out->opaque = !atomic_load(&self->translucent);
}
