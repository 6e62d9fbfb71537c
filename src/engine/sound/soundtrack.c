#include "engine/soundtrack.h"

#include "media/sound_cache.h"
#include "render/sound_mixer.h"

struct soundtrack {
    int rate, channels;
    sound_cache *cache;
    sound_mixer *mixing;
    sound_plan plan;
    sound_needs needs;
    ARRAY(float) samples;
    int64_t ticks;
};

soundtrack *soundtrack_create(int rate, int channels, bool live, logger log)
{
    soundtrack *self = NEW(soundtrack);
    *self = (soundtrack){rate, channels, sound_cache_create(live, log)};
    self->mixing = sound_mixer_create(rate, channels, (sound_supply){sound_cache_read, self->cache});
    return self;
}

void soundtrack_destroy(soundtrack *self)
{
    if (!self)
        return;
    sound_mixer_destroy(self->mixing);
    sound_cache_destroy(self->cache);
    sound_plan_finish(&self->plan);
    ARRAY_FREE(self->needs);
    ARRAY_FREE(self->samples);
    free(self);
}

void soundtrack_skip_to(soundtrack *self, int64_t tick_number)
{
    self->ticks = tick_number;
}

const float *soundtrack_mix_tick(soundtrack *self, const show_run *run, int *count)
{
    scene_plan_sound(show_run_scene(run), show_run_world(run), self->ticks, &self->plan);
    sound_mixer_follow(self->mixing, &self->plan); /* while what it rings on from is still listed */
    self->needs.count = 0;
    sound_list_needs(&self->plan, &self->needs);
    sound_cache_expect(self->cache, self->needs.items, self->needs.count);

    int64_t first = sound_tick_start(self->ticks++, self->plan.fps, self->rate);
    *count = (int)(sound_tick_start(self->ticks, self->plan.fps, self->rate) - first);
    ARRAY_RESERVE(self->samples, (size_t)*count * (size_t)self->channels);
    sound_mixer_mix(self->mixing, first, *count, self->samples.items);
    return self->samples.items;
}

bool soundtrack_is_whole(const soundtrack *self, scrim_status *status)
{
    return !sound_cache_has_failed(self->cache) ||
           status_fail(status, "some of the show's sound is missing, so no file is changed");
}
