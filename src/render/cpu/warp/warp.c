/* Threads take bands of rows, and draw every surface on one while it is in the cache. */
#include "cpu/warp/warp.h"

#include "base/shared.h"
#include "cpu/warp/band.h"

typedef struct warper {
    warp_layout layout;
    ARRAY(warp_brush) brushes;
    picture *out;
    span_painter *paint;
} warper;

static void warper_finish(void *block)
{
    warper *self = block;
    warp_layout_finish(&self->layout);
    ARRAY_FREE(self->brushes);
}

static warp_brush brush_for(const surface_layout *layout, warp_tone tone, const picture *shown)
{
    const float *region = layout->placed.region, size[2] = {(float)shown->width, (float)shown->height};
    return (warp_brush){layout,
                        tone,
                        shown,
                        {region[0] * size[0] - 0.5F, region[1] * size[1] - 0.5F},
                        {region[2] * size[0], region[3] * size[1]},
                        !shown->opaque && !tone.keeps_alpha,
                        powf(tone.brightness, layout->placed.gamma)};
}

static void draw_band(void *context, size_t index, int worker)
{
    (void)worker;
    const warper *self = context;
    const int top = (int)index * BAND_HEIGHT, bottom = MIN(top + BAND_HEIGHT, self->out->height);
    band rows = {self->out, self->paint, {0, top, self->out->width, bottom}};
    ARRAY_EACH (brush, self->brushes)
        ARRAY_EACH (part, brush->layout->facets)
            if (part->corners[0][1] < (float)bottom && part->corners[2][1] > (float)top)
                band_paint(&rows, brush, part);
    band_complete(&rows);
}

void cpu_warp_draw(const cpu_pass *job)
{
    if (!*job->kept)
        *job->kept = shared_create(sizeof(warper), warper_finish);
    warper *self = *job->kept;
    warp_layout_update(&self->layout, job->what);
    self->brushes.count = 0;
    for (size_t i = 0; i < self->layout.surfaces.count; i++)
        ARRAY_PUSH(self->brushes,
                   brush_for(&self->layout.surfaces.items[i], self->layout.tone, job->what->inputs.items[i]));
    self->out = job->out;
    self->paint = warp_span_portable;
#ifdef HAVE_AVX2_KERNELS
    self->paint = job->avx2 ? warp_span_avx2 : warp_span_portable;
#endif
    jobs_run(job->pool, (size_t)(job->out->height + BAND_HEIGHT - 1) / BAND_HEIGHT, draw_band, self);
    job->out->opaque = !self->layout.tone.keeps_alpha || job->what->inputs.items[0]->opaque;
}
