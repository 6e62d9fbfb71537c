#include "streams/programme.h"

#include <stdatomic.h>
#include <string.h>

#include "base/shared.h"
#include "base/thread.h"
#include "media/sound_cache.h"
#include "render/sound_mixer.h"
#include "show/sound.h"

enum { WAITING_PLANS = 128, KEPT_SAMPLES = 1 << 17, PIECE = 1024 };

static const int64_t reading_patience_ns = 250 * NS_PER_MS;

struct programme {
    thread *worker;
    bell wake;
    atomic_bool closing;
    sound_plan waiting[WAITING_PLANS];
    _Atomic uint64_t posted, taken;

    /* The thread's own. */
    sound_cache *cache;
    sound_mixer *mixing;
    sound_needs needs;

    monitor guard;      /* of the rest */
    int64_t first, end; /* of the samples that are kept */
    float kept[KEPT_SAMPLES][SENDER_CHANNELS];
};

void programme_post(programme *self, const show_run *run, int64_t tick_number)
{
    if (self->posted - self->taken == WAITING_PLANS)
        return;
    scene_plan_sound(show_run_scene(run), show_run_world(run), tick_number,
                     &self->waiting[self->posted % WAITING_PLANS]);
    self->posted++;
    bell_ring(&self->wake);
}

static void keep(programme *self, int64_t first, int count, const float *samples)
{
    monitor_lock(&self->guard);
    self->first = MAX(first == self->end ? self->first : first, first + count - KEPT_SAMPLES);
    self->end = first + count;
    for (int i = 0; i < count; i++)
        memcpy(self->kept[(first + i) % KEPT_SAMPLES], samples + i * SENDER_CHANNELS, sizeof *self->kept);
    monitor_wake_all(&self->guard);
    monitor_unlock(&self->guard);
}

static void read_kept(void *block, int64_t first, int count, float *out)
{
    programme *self = block;
    int64_t deadline_ns = clock_now_ns() + reading_patience_ns;
    memset(out, 0, (size_t)count * sizeof *self->kept);
    monitor_lock(&self->guard);
    while (self->end < first + count && !self->closing && monitor_wait_until(&self->guard, deadline_ns))
        continue;
    for (int64_t at = MAX(first, self->first); at < MIN(first + count, self->end); at++)
        memcpy(out + (at - first) * SENDER_CHANNELS, self->kept[at % KEPT_SAMPLES], sizeof *self->kept);
    monitor_unlock(&self->guard);
}

static void mix_tick(programme *self, const sound_plan *plan)
{
    sound_mixer_follow(self->mixing, plan); /* while what it rings on from is still listed */
    self->needs.count = 0;
    sound_list_needs(plan, &self->needs);
    sound_cache_expect(self->cache, self->needs.items, self->needs.count);
    float samples[PIECE * SENDER_CHANNELS];
    int64_t end = sound_tick_start(plan->tick + 1, plan->fps, SENDER_RATE);
    for (int64_t at = sound_tick_start(plan->tick, plan->fps, SENDER_RATE); at < end; at += PIECE) {
        int count = (int)MIN(end - at, PIECE);
        sound_mixer_mix(self->mixing, at, count, samples);
        keep(self, at, count, samples);
    }
}

static void work(void *context)
{
    programme *self = context;
    for (; !self->closing; bell_wait(&self->wake)) {
        for (; self->taken != self->posted; self->taken++) {
            sound_plan *plan = &self->waiting[self->taken % WAITING_PLANS];
            mix_tick(self, plan);
            sound_plan_clear(plan); /* here, so that the show thread frees no asset */
        }
    }
    sound_mixer_destroy(self->mixing);
    sound_cache_destroy(self->cache);
    ARRAY_FREE(self->needs);
}

static void finish(void *block)
{
    programme *self = block;
    for (size_t i = 0; i < WAITING_PLANS; i++)
        sound_plan_finish(&self->waiting[i]);
    bell_finish(&self->wake);
    monitor_finish(&self->guard);
}

programme *programme_start(logger log)
{
    programme *self = shared_create(sizeof *self, finish);
    bell_init(&self->wake);
    monitor_init(&self->guard);
    self->cache = sound_cache_create(true, log);
    self->mixing = sound_mixer_create(SENDER_RATE, SENDER_CHANNELS, (sound_supply){sound_cache_read, self->cache});
    self->worker = thread_start("scrim-programme", THREAD_NORMAL, work, self);
    return self;
}

void programme_stop(programme *self)
{
    if (!self)
        return;
    self->closing = true;
    bell_ring(&self->wake);
    thread_join(self->worker);
}

sender_supply programme_supply(programme *self)
{
    return (sender_supply){read_kept, self};
}
