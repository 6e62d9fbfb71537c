#include "cpu/lut.h"

#include <string.h>

#include "base/shared.h"
#include "luma.h"

enum { BAND_ROWS = 4 * STRIP_HEIGHT };

typedef struct banded {
    lut_work work;
    lut_strip_function *convert;
    picture *out;
} banded;

static void convert_band(void *context, size_t index, int worker)
{
    (void)worker;
    const banded *self = context;
    const picture *out = self->out;
    const ptrdiff_t stride = out->strides[0] / (ptrdiff_t)sizeof(texel);
    for (int y = (int)index * BAND_ROWS; y < MIN(((int)index + 1) * BAND_ROWS, out->height); y += STRIP_HEIGHT)
        for (int x = 0; x < out->width; x += LUT_STRIP_WIDTH)
            self->convert(&self->work, (strip){x, y, MIN(LUT_STRIP_WIDTH, out->width - x),
                                               (texel *)out->planes[0] + y * stride + x, stride});
}

static void convert_picture(const cpu_pass *job, const picture *in, picture *out)
{
    const lut_details *details = (const lut_details *)job->what->details.items;
    banded self = {{.from = source_make(in, details->alpha),
                    .run = job->run,
                    .luts = (const lut *const *)job->what->blocks.items,
                    .lut_count = job->what->blocks.count,
                    .amount = details->amount},
                   lut_strip_portable,
                   out};
#ifdef HAVE_AVX2_KERNELS
    if (job->avx2)
        self.convert = lut_strip_avx2;
#endif
    if (in->format == PICTURE_YUV)
        yuv_to_rgb_matrix(&in->yuv, 65536 >> in->yuv.depth, self.work.yuv_to_rgb);
    jobs_run(job->pool, (size_t)(out->height + BAND_ROWS - 1) / BAND_ROWS, convert_band, &self);
    job->out->opaque = self.work.from.form == FORM_OPAQUE;
}

static void stretch(picture *out, const picture *in)
{
    for (int y = 0; y < out->height; y++) {
        const texel *from = (texel *)(in->planes[0] + (2 * y + 1) * in->height / (2 * out->height) * in->strides[0]);
        texel *to = (texel *)(out->planes[0] + y * out->strides[0]);
        for (int x = 0; x < out->width; x++)
            to[x] = from[(2 * x + 1) * in->width / (2 * out->width)];
    }
}

static void finish_pool(void *pool)
{
    picture_pool_finish(pool);
}

void cpu_lut_draw(const cpu_pass *job)
{
    const picture *in = job->what->inputs.items[0];
    picture *out = job->out;
    if (!in) {
        memset(out->planes[0], 0, (size_t)(out->height * out->strides[0]));
        out->opaque = false;
    } else if (in->width == out->width && in->height == out->height) {
        convert_picture(job, in, out);
    } else {
        if (!*job->kept)
            *job->kept = shared_create(sizeof(picture_pool), finish_pool);
        picture *converted = picture_pool_take(*job->kept, PICTURE_RGBA8, in->width, in->height);
        convert_picture(job, in, converted);
        stretch(out, converted);
        shared_release(converted);
    }
}
