#include "sound/feeder.h"

#include "base/thread.h"
#include "show/sound.h"

/* How late a tick may be and still be heard from its first sample, as a part of the buffer. */
static const double slack = 0.5;
/* How long voices play on with no word from the show, and how far a stalled device is written ahead of. */
static const int64_t longest_unplanned_ns = 500 * NS_PER_MS, stall_ns = 50 * NS_PER_MS;
enum { ROUNDING_SAMPLES = 2 };

static void push(_Atomic(sound_post *) *stack, sound_post *post)
{
    post->next = atomic_load(stack);
    while (!atomic_compare_exchange_weak(stack, &post->next, post))
        continue;
}

static void free_posts(sound_post *first)
{
    for (sound_post *next; first; first = next) {
        next = first->next;
        sound_plan_finish(&first->plan);
        free(first);
    }
}

int64_t feeder_time(feeder *self, int64_t system_ns)
{
    self->system_ns = system_ns;
    return self->show_ns = sound_clock_update(&self->clock, system_ns, sound_ring_reading(self->ring));
}

void feeder_post(feeder *self, const show_run *run, int64_t due_ns)
{
    sound_post *post = self->spares ? self->spares : atomic_exchange(&self->returned, NULL);
    post = post ? post : NEW(sound_post);
    self->spares = post->next;
    scene_plan_sound(show_run_scene(run), show_run_world(run), self->ticks++, &post->plan);
    post->run = self->clock.run;
    post->due_ns = due_ns - self->clock.anchor_ns;
    post->origin_ns = self->system_ns - (self->show_ns - self->clock.anchor_ns);
    push(&self->posted, post);
}

/* Assets are let go of here, so that the show thread frees none. */
static void give_back(feeder *self, sound_post *post)
{
    if (!post)
        return;
    sound_plan_clear(&post->plan);
    push(&self->returned, post);
}

static sound_post *take_first_waiting(feeder *self)
{
    sound_post *first = self->first_waiting;
    self->first_waiting = first->next;
    return first;
}

static void silence(feeder *self)
{
    if (self->playing)
        sound_mixer_follow(self->mixing, &(sound_plan){.fps = {1, 1}});
    give_back(self, self->playing);
    self->playing = NULL;
}

static void change_device(feeder *self, int64_t run)
{
    silence(self);
    while (self->first_waiting)
        give_back(self, take_first_waiting(self));
    sound_mixer_destroy(self->mixing);
    self->mixing = run ? sound_mixer_create(self->ring->rate, self->ring->channels, self->supply) : NULL;
    self->run = run;
    self->origin_ns = 0;
    if (!run)
        self->expect(self->supply.context, NULL, 0);
}

void feeder_finish(feeder *self)
{
    change_device(self, 0);
    free_posts(self->posted);
    free_posts(self->returned);
    free_posts(self->spares);
    ARRAY_FREE(self->needs);
}

/* The samples by which mixing runs ahead of what the device is asking for. */
static int64_t lead_of(const feeder *self)
{
    return self->ring->period + sound_ring_samples_in(self->ring, self->buffer_ns);
}

/* The device's sample at which a tick is heard. */
static int64_t start_of(const feeder *self, const sound_post *post)
{
    int64_t due_ns = post->due_ns + (int64_t)(slack * (double)self->buffer_ns) + self->delay_ns;
    int64_t start = sound_ring_samples_in(self->ring, due_ns) + lead_of(self);
    int64_t following_on = sound_tick_start(post->plan.tick, post->plan.fps, self->ring->rate) + self->offset;
    return llabs(start - following_on) <= ROUNDING_SAMPLES ? following_on : start;
}

static void collect_posts(feeder *self)
{
    sound_post *oldest = NULL;
    for (sound_post *each = atomic_exchange(&self->posted, NULL), *older; each; each = older) {
        older = each->next;
        each->next = oldest;
        oldest = each;
    }
    bool collected = false;
    for (sound_post *each = oldest, *newer; each; each = newer) {
        newer = each->next;
        each->next = NULL;
        if (!self->run || each->run != self->run) {
            give_back(self, each);
            continue;
        }
        while (self->first_waiting && each->due_ns <= self->last_waiting->due_ns) /* the device has skipped */
            give_back(self, take_first_waiting(self));
        *(self->first_waiting ? &self->last_waiting->next : &self->first_waiting) = each;
        self->last_waiting = each;
        self->origin_ns = each->origin_ns;
        collected = true;
    }
    if (!collected)
        return;
    self->needs.count = 0;
    if (self->playing)
        sound_list_needs(&self->playing->plan, &self->needs);
    for (const sound_post *each = self->first_waiting; each; each = each->next)
        sound_list_needs(&each->plan, &self->needs);
    self->expect(self->supply.context, self->needs.items, self->needs.count);
}

/* Moves on to the tick that is heard at that sample, and returns the sample at which that may change. */
static int64_t follow_posts(feeder *self, int64_t sample)
{
    while (self->first_waiting && start_of(self, self->first_waiting) <= sample) {
        sound_post *post = take_first_waiting(self);
        int64_t offset = start_of(self, post) - sound_tick_start(post->plan.tick, post->plan.fps, self->ring->rate);
        if (offset != self->offset)
            silence(self);
        give_back(self, self->playing);
        self->playing = post;
        self->offset = offset;
        sound_mixer_follow(self->mixing, &post->plan);
    }
    if (self->playing) {
        int64_t end = sound_tick_start(self->playing->plan.tick + 1, self->playing->plan.fps, self->ring->rate);
        if (sample > end + self->offset + sound_ring_samples_in(self->ring, longest_unplanned_ns))
            silence(self);
    }
    return self->first_waiting ? start_of(self, self->first_waiting) : INT64_MAX;
}

void feeder_fill(feeder *self, int64_t system_ns)
{
    sound_ring *ring = self->ring;
    if (self->run != ring->run)
        change_device(self, ring->run);
    collect_posts(self);
    if (!self->run || !self->origin_ns)
        return;
    int64_t taken = ring->taken, at = MAX(ring->written, taken);
    self->dropouts += ring->written < taken && self->playing && self->playing->plan.voices.count;
    int64_t asking =
        MIN(sound_ring_samples_in(ring, system_ns - self->origin_ns), taken + sound_ring_samples_in(ring, stall_ns));
    for (int64_t end = MIN(asking + lead_of(self), taken + RING_SAMPLES); at < end; ring->written = at) {
        int64_t change = follow_posts(self, at), count = MIN(MIN(end, change) - at, RING_SAMPLES - at % RING_SAMPLES);
        sound_mixer_mix(self->mixing, at - self->offset, (int)count, sound_ring_at(ring, at));
        at += count;
    }
}
