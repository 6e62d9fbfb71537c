#include "sound/seam.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"

enum { ORDER = 12, FADES_PER_SECOND = 250 };

int seam_length(int rate)
{
    return CLAMP(rate / FADES_PER_SECOND, 2, SEAM_LONGEST);
}

float seam_fade(int sample, int length)
{
    float u = MIN((float)(sample + 1) / (float)(length + 1), 1);
    return u * u * (3 - 2 * u);
}

float seam_peak(const float *samples, int count)
{
    float peak = 0;
    for (int i = 0; i < count; i++)
        peak = MAX(peak, fabsf(samples[i]));
    return peak;
}

/* Burg's method, whose filter is always stable. Without the taper it would put a tone off pitch. Returns the RMS of
 * what it fails to predict. */
static double fit(const float *history, double weights[ORDER + 1])
{
    double forward[SEAM_HISTORY], backward[SEAM_HISTORY], missed = 0;
    for (int i = 0; i < SEAM_HISTORY; i++)
        forward[i] = backward[i] = history[i];
    for (int order = 1; order <= ORDER; order++) {
        double cross = 0, power = 1e-12, tapers = 0, before[ORDER + 1];
        for (int i = order; i < SEAM_HISTORY; i++) {
            double taper = pow((double)(i - order + 1) * (SEAM_HISTORY - i) / (SEAM_HISTORY * SEAM_HISTORY), 2);
            cross += taper * forward[i] * backward[i - 1];
            power += taper * (forward[i] * forward[i] + backward[i - 1] * backward[i - 1]);
            tapers += taper;
        }
        double reflection = -2 * cross / power;
        for (int i = SEAM_HISTORY - 1; i >= order; i--) {
            backward[i] = backward[i - 1] + reflection * forward[i];
            forward[i] += reflection * backward[i - 1];
        }
        memcpy(before, weights, sizeof before);
        for (int i = 1; i <= order; i++)
            weights[i] += reflection * before[order - i];
        missed = (1 - reflection * reflection) * power / (2 * tapers);
    }
    return sqrt(MAX(missed, 0));
}

/* Returns how far off its first sample is likely to be. */
static float predict(const float *history, float *next, int length)
{
    double weights[ORDER + 1] = {1}, run[ORDER + SEAM_LONGEST];
    double doubt = fit(history, weights), peak = seam_peak(history, SEAM_HISTORY);
    for (int i = 0; i < ORDER; i++)
        run[i] = history[SEAM_HISTORY - ORDER + i];
    for (int i = 0; i < length; i++) {
        double sum = 0;
        for (int back = 1; back <= ORDER; back++)
            sum -= weights[back] * run[ORDER + i - back];
        run[ORDER + i] = sum;
        next[i] = (float)CLAMP(sum, -2 * peak, 2 * peak);
    }
    return (float)doubt;
}

void seam_ring(const float *history, float *ring, int length)
{
    if (seam_peak(history + SEAM_HISTORY - ORDER, ORDER) == 0) {
        memset(ring, 0, (size_t)length * sizeof *ring);
        return;
    }
    predict(history, ring, length);
    for (int i = 0; i < length; i++)
        ring[i] *= 1 - seam_fade(i, length);
}

void seam_join(const float *history, float *head, int length)
{
    static const float rounding = 2e-4F; /* a few steps of 16-bit sound */
    float next[SEAM_LONGEST] = {0};
    float allowed = 5 * predict(history, next, length) + rounding;
    if (fabsf(head[0] - next[0]) <= allowed && fabsf(head[1] - next[1]) <= 3 * allowed)
        return;
    /* The louder the head is than what it follows, the less of it is faded. */
    float softened = MIN(2 * seam_peak(next, length) / (seam_peak(head, length) + rounding), 1);
    for (int i = 0; i < length; i++)
        head[i] += (next[i] - softened * head[i]) * (1 - seam_fade(i, length));
}
