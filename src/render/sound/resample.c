#include "sound/resample.h"

#include <math.h>

/* A sinc under a Kaiser window: flat to 0.42 of the lower rate, and 90 dB down from 0.52. */
enum { HALF_WIDTH = 32, TAPS = 2 * HALF_WIDTH, STEPS = 512, KERNEL_SIZE = HALF_WIDTH * STEPS };
static const double bandwidth = 0.94, kaiser_beta = 9;

static double bessel_i0(double x)
{
    double sum = 1, term = 1;
    for (int k = 1; term > 1e-12 * sum; k++) {
        term *= x * x / (4.0 * k * k);
        sum += term;
    }
    return sum;
}

/* `centre` is where the output lies among the taps, and `narrowing` lowers the cut-off when the tape runs fast. */
static void weigh(const float *kernel, double centre, double narrowing, float *weights, int taps)
{
    for (int tap = 0; tap < taps; tap++) {
        double at = MIN(fabs(tap - centre) * narrowing * STEPS, KERNEL_SIZE);
        int index = (int)at;
        weights[tap] = kernel[index] + (kernel[index + 1] - kernel[index]) * (float)(at - index);
    }
}

void resampler_init(resampler *self, sound_supply supply)
{
    *self = (resampler){.tapes.supply = supply, .kernel = memory_zeroed((KERNEL_SIZE + 2) * sizeof(float))};
    double scale = bandwidth / bessel_i0(kaiser_beta);
    for (int i = 0; i < KERNEL_SIZE; i++) {
        double angle = M_PI * bandwidth * i / STEPS, across = (double)i / KERNEL_SIZE;
        double window = bessel_i0(kaiser_beta * sqrt(1 - across * across));
        self->kernel[i] = (float)(scale * window * (i ? sin(angle) / angle : 1));
    }
    self->phases = memory_aligned((STEPS + 1) * sizeof(float[TAPS]));
    for (int phase = 0; phase <= STEPS; phase++)
        weigh(self->kernel, HALF_WIDTH - 1 + (double)phase / STEPS, 1, self->phases + phase * TAPS, TAPS);
}

void resampler_finish(resampler *self)
{
    free(self->kernel);
    free(self->phases);
    ARRAY_FREE(self->tapes.seam);
    ARRAY_FREE(self->input);
    ARRAY_FREE(self->weights);
}

int resampler_reach(double step)
{
    return 4 * (int)ceil(HALF_WIDTH * MAX(step, 1) / 4);
}

static void weigh_from_phases(const float *restrict phases, double part, float *restrict weights)
{
    int phase = (int)(part * STEPS);
    float between = (float)(part * STEPS - phase);
    const float *row = phases + phase * TAPS;
    for (int tap = 0; tap < TAPS; tap++)
        weights[tap] = row[tap] + (row[tap + TAPS] - row[tap]) * between;
}

/* Four sums, which the compiler may keep in one register without changing the result. */
static float dot(const float *a, const float *b, int count)
{
    float sums[4] = {0};
    for (int i = 0; i < count; i += 4)
        for (int lane = 0; lane < 4; lane++)
            sums[lane] += a[i + lane] * b[i + lane];
    return (sums[0] + sums[1]) + (sums[2] + sums[3]);
}

bool resampler_read(resampler *self, const sound_tape *tape, rational step, int64_t first, sound_span into)
{
    if (step.num == step.den)
        return tape_read(&self->tapes, tape, first, into);
    double ratio = rational_to_double(step), narrowing = 1 / MAX(ratio, 1);
    int reach = resampler_reach(ratio), taps = 2 * reach;
    int64_t whole = (int64_t)wide_floor_div((wide_int)first * step.num, step.den);
    int64_t part = (int64_t)wide_floor_mod((wide_int)first * step.num, step.den);
    int spanned = (int)((part + (wide_int)(into.count - 1) * step.num) / step.den) + taps;
    sound_span input = sample_room_take(&self->input, into.channels, spanned);
    if (!tape_read(&self->tapes, tape, whole - reach + 1, input))
        return false;
    float *weights = sample_room_take(&self->weights, 1, taps).data;
    for (int64_t i = 0, at = 0; i < into.count; i++) {
        double between = (double)part / (double)step.den;
        if (ratio < 1)
            weigh_from_phases(self->phases, between, weights);
        else
            weigh(self->kernel, reach - 1 + between, narrowing, weights, taps);
        for (int channel = 0; channel < into.channels; channel++)
            sound_span_channel(into, channel)[i] =
                dot(weights, sound_span_channel(input, channel) + at, taps) * (float)narrowing;
        at += (part + step.num) / step.den;
        part = (part + step.num) % step.den;
    }
    return true;
}
