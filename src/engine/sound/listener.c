#include "sound/listener.h"

#include "base/shared.h"
#include "engine/soundtrack.h"
#include "media/spectrum.h"

enum { RATE = 48000 };

struct listener {
    soundtrack *track;
    spectrum *analyser;
    int64_t ticks; /* of the run, when it was last heard */
    ARRAY(shader_sound *) blocks;
    shader_sound *newest; /* one of those */
};

listener *listener_create(bool live)
{
    listener *self = NEW(listener);
    *self = (listener){soundtrack_create(RATE, SHADER_CHANNELS, live, (logger){0}),
                       spectrum_create(SHADER_WAVE_SAMPLES), .newest = shared_create(sizeof(shader_sound), NULL)};
    ARRAY_PUSH(self->blocks, self->newest);
    return self;
}

void listener_destroy(listener *self)
{
    if (!self)
        return;
    ARRAY_EACH (each, self->blocks)
        shared_release(*each);
    ARRAY_FREE(self->blocks);
    spectrum_destroy(self->analyser);
    soundtrack_destroy(self->track);
    free(self);
}

static shader_sound *idle_block(listener *self)
{
    ARRAY_EACH (each, self->blocks)
        if (*each != self->newest && shared_is_sole(*each))
            return *each;
    ARRAY_PUSH(self->blocks, shared_create(sizeof(shader_sound), NULL));
    return ARRAY_LAST(self->blocks);
}

const shader_sound *listener_hear(listener *self, const show_run *run)
{
    if (self->ticks == show_run_tick_count(run))
        return self->newest;
    if (!self->ticks)
        soundtrack_skip_to(self->track, show_run_tick_count(run) - 1);
    self->ticks = show_run_tick_count(run);
    int count;
    const float *mixed = soundtrack_mix_tick(self->track, run, &count);

    shader_sound *next = idle_block(self);
    bool differs = false;
    for (int channel = 0; channel < SHADER_CHANNELS; channel++) {
        const float *old = self->newest->wave[channel];
        for (int i = 0, from = count; i < SHADER_WAVE_SAMPLES; i++, from++) {
            float sample = from < SHADER_WAVE_SAMPLES ? old[from]
                                                      : mixed[(from - SHADER_WAVE_SAMPLES) * SHADER_CHANNELS + channel];
            next->wave[channel][i] = sample;
            differs |= sample != old[i];
        }
    }
    if (!differs)
        return self->newest;
    for (int channel = 0; channel < SHADER_CHANNELS; channel++)
        spectrum_measure(self->analyser, next->wave[channel], next->spectrum[channel]);
    return self->newest = next;
}
