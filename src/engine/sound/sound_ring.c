#include "sound/sound_ring.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/thread.h"

void sound_ring_reset(sound_ring *self, const char *name, int rate, int channels)
{
    snprintf(self->name, sizeof self->name, "%s", name ? name : "");
    self->rate = rate;
    self->channels = channels;
    self->run = self->written = self->taken = 0;
    self->period = 0;
    self->closing = false;
    self->state = RING_OPENING;
    memset(self->last, 0, sizeof self->last);
}

void sound_ring_take(sound_ring *self, float *out, int count, int64_t now_ns)
{
    int64_t first = self->taken, written = self->written;
    for (int64_t at = first; at < first + count; at++) {
        const float *mixed = at < written ? sound_ring_at(self, at) : NULL;
        for (int channel = 0; channel < self->channels; channel++) {
            float last = self->last[channel], dying = fabsf(last) > 1e-6F ? last * 0.98F : 0; /* a step would click */
            *out++ = self->last[channel] = mixed ? mixed[channel] : dying;
        }
    }
    self->period = MAX(self->period, count);
    self->origin_ns = now_ns - (int64_t)((wide_int)first * NS_PER_SECOND / self->rate);
    self->taken = first + count;
}

device_reading sound_ring_reading(sound_ring *self)
{
    device_reading reading;
    reading.run = self->run;
    reading.samples = self->taken;
    reading.origin_ns = self->origin_ns;
    return reading;
}

int64_t sound_ring_samples_in(const sound_ring *self, int64_t ns)
{
    return (int64_t)wide_round_div((wide_int)ns * self->rate, NS_PER_SECOND);
}
