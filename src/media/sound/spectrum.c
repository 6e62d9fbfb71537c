#include "media/spectrum.h"

#include <libavutil/tx.h>
#include <math.h>

#include "base/memory.h"
#include "libav.h"

struct spectrum {
    int size;
    AVTXContext *context;
    av_tx_fn transform;
    float *window;
    AVComplexFloat *in, *out;
};

spectrum *spectrum_create(int size)
{
    spectrum *self = NEW(spectrum);
    *self = (spectrum){size, .window = memory_aligned(size * sizeof(float)),
                       .in = memory_aligned(size * sizeof(AVComplexFloat)),
                       .out = memory_aligned(size * sizeof(AVComplexFloat))};
    av_tx_init(&self->context, &self->transform, AV_TX_FLOAT_FFT, 0, size, &(float){1}, 0);
    libav_must(self->context);
    for (int i = 0; i < size; i++)
        self->window[i] = (float)((1 - cos(2 * M_PI * i / size)) * 2 / size);
    return self;
}

void spectrum_destroy(spectrum *self)
{
    if (!self)
        return;
    av_tx_uninit(&self->context);
    free(self->window);
    free(self->in);
    free(self->out);
    free(self);
}

void spectrum_measure(spectrum *self, const float *samples, float *levels)
{
    for (int i = 0; i < self->size; i++)
        self->in[i] = (AVComplexFloat){samples[i] * self->window[i], 0};
    self->transform(self->context, self->out, self->in, sizeof(AVComplexFloat));
    for (int i = 0; i < self->size / 2; i++)
        levels[i] = hypotf(self->out[i].re, self->out[i].im);
}
