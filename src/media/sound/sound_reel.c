#include "sound/sound_reel.h"

#include <string.h>

#include "base/shared.h"
#include "base/thread.h"

enum {
    BLOCK = 8192,
    LANES = 6, /* far-apart places of the file that can be played without seeking between them */
};
#define IDLE_NS (2 * NS_PER_SECOND)
#define SLOW_NS NS_PER_SECOND

typedef struct sound_block {
    int64_t number;
    double due_seconds;
    bool listed;
    float *samples; /* null until it is decoded */
} sound_block;

/* A shared block, so that a thread that is stuck in a read can outlive the cache. */
struct sound_reel {
    const asset *source;
    int64_t length;
    thread *worker;
    sound_decoder *lanes[LANES]; /* the decoding thread's own, the last used first */

    monitor guard;
    ARRAY(sound_block) blocks;
    ARRAY(float *) spares;
    sound_fault fault;
    int64_t busy_since_ns; /* 0 between blocks */
    bool closing, closed;
};

static void close_lanes(sound_reel *self)
{
    for (int i = 0; i < LANES; i++) {
        sound_decoder_destroy(self->lanes[i]);
        self->lanes[i] = NULL;
    }
}

static void free_spares(sound_reel *self)
{
    ARRAY_EACH (spare, self->spares)
        free(*spare);
    self->spares.count = 0;
}

static void finish_reel(void *block)
{
    sound_reel *self = block;
    close_lanes(self);
    free_spares(self);
    ARRAY_EACH (each, self->blocks)
        free(each->samples);
    ARRAY_FREE(self->blocks);
    ARRAY_FREE(self->spares);
    monitor_finish(&self->guard);
    shared_release(self->source);
}

static sound_block *find_block(const sound_reel *self, int64_t number)
{
    ARRAY_EACH (each, self->blocks)
        if (each->number == number)
            return each;
    return NULL;
}

static sound_block *soonest_missing(const sound_reel *self)
{
    sound_block *best = NULL;
    ARRAY_EACH (each, self->blocks)
        if (!each->samples && (!best || each->due_seconds < best->due_seconds ||
                               (each->due_seconds == best->due_seconds && each->number < best->number)))
            best = each;
    return best;
}

static sound_decoder *lane_for(sound_reel *self, int64_t first)
{
    int chosen = 0;
    while (chosen < LANES - 1 && self->lanes[chosen] && !sound_decoder_is_near(self->lanes[chosen], first))
        chosen++;
    sound_decoder *lane = self->lanes[chosen] ? self->lanes[chosen] : sound_decoder_create(self->source);
    memmove(self->lanes + 1, self->lanes, (size_t)chosen * sizeof *self->lanes);
    return self->lanes[0] = lane;
}

/* It lets go of the lock meanwhile, so the block may have been dropped when it is done. */
static void decode(sound_reel *self, int64_t number)
{
    int channels = self->source->sound.channels;
    float *samples = self->spares.count ? self->spares.items[--self->spares.count] : NULL;
    self->busy_since_ns = clock_now_ns();
    monitor_unlock(&self->guard);
    samples = samples ? samples : memory_aligned((size_t)channels * BLOCK * sizeof *samples);
    sound_fault fault = sound_decoder_read(lane_for(self, number * BLOCK), number * BLOCK,
                                           (sound_span){samples, BLOCK, channels, BLOCK});
    monitor_lock(&self->guard);
    self->busy_since_ns = 0;
    if (fault.level > self->fault.level)
        self->fault = fault;
    sound_block *wanted = find_block(self, number);
    if (wanted)
        wanted->samples = samples;
    else
        ARRAY_PUSH(self->spares, samples);
}

static void serve(void *context)
{
    sound_reel *self = context;
    monitor_lock(&self->guard);
    for (int64_t worked_ns = 0; !self->closing;) {
        const sound_block *next = soonest_missing(self);
        if (next) {
            decode(self, next->number);
            worked_ns = clock_now_ns();
        } else if (!self->lanes[0]) {
            monitor_wait(&self->guard);
        } else if (!monitor_wait_until(&self->guard, worked_ns + IDLE_NS)) {
            free_spares(self);
            monitor_unlock(&self->guard);
            close_lanes(self);
            monitor_lock(&self->guard);
        }
    }
    monitor_unlock(&self->guard);
    close_lanes(self);
    monitor_lock(&self->guard);
    self->closed = true;
    monitor_unlock(&self->guard);
    shared_release(self);
}

sound_reel *sound_reel_create(const asset *source, bool threaded)
{
    sound_reel *self = shared_create(sizeof *self, finish_reel);
    self->source = shared_retain(source);
    self->length =
        (int64_t)wide_round_div((wide_int)source->sound.duration.num * source->sound.rate, source->sound.duration.den);
    self->closed = !threaded;
    monitor_init(&self->guard);
    if (threaded)
        self->worker = thread_start("sound decoder", THREAD_NORMAL, serve, shared_retain(self));
    return self;
}

bool sound_reel_close(sound_reel *self)
{
    monitor_lock(&self->guard);
    self->closing = true;
    monitor_wake_all(&self->guard);
    bool closed = self->closed;
    monitor_unlock(&self->guard);
    return closed;
}

void sound_reel_destroy(sound_reel *self)
{
    if (sound_reel_close(self))
        thread_join(self->worker);
    else
        thread_abandon(self->worker);
    shared_release(self);
}

static void list_blocks(sound_reel *self, const sound_need *need)
{
    int64_t from = MAX(need->first, 0), to = MIN(need->first + need->count, self->length);
    for (int64_t number = from / BLOCK; from < to && number * BLOCK < to; number++) {
        if (!find_block(self, number))
            ARRAY_PUSH(self->blocks, (sound_block){number});
        sound_block *block = find_block(self, number);
        block->due_seconds = block->listed ? MIN(block->due_seconds, need->due_seconds) : need->due_seconds;
        block->listed = true;
    }
}

bool sound_reel_expect(sound_reel *self, const sound_need *needs, size_t count)
{
    bool needed = false;
    monitor_lock(&self->guard);
    ARRAY_EACH (each, self->blocks)
        each->listed = false;
    for (size_t i = 0; i < count; i++) {
        if (needs[i].source == self->source) {
            list_blocks(self, &needs[i]);
            needed = true;
        }
    }
    for (size_t i = self->blocks.count; i-- > 0;) {
        if (self->blocks.items[i].listed)
            continue;
        if (self->blocks.items[i].samples)
            ARRAY_PUSH(self->spares, self->blocks.items[i].samples);
        ARRAY_SWAP_REMOVE(self->blocks, i);
    }
    if (soonest_missing(self))
        monitor_wake_all(&self->guard);
    monitor_unlock(&self->guard);
    return needed;
}

static const float *samples_of(sound_reel *self, int64_t number)
{
    const sound_block *block = find_block(self, number);
    if (block && !block->samples && !self->worker)
        decode(self, number);
    if (block && !block->samples && self->busy_since_ns && clock_now_ns() - self->busy_since_ns > SLOW_NS &&
        self->fault.level == LOG_INFO) {
        self->fault.level = LOG_WARNING;
        status_set(&self->fault.cause, "its sound cannot be read fast enough");
    }
    return block ? block->samples : NULL;
}

bool sound_reel_read(sound_reel *self, int64_t first, sound_span into)
{
    bool ready = true;
    sound_span_silence(into);
    monitor_lock(&self->guard);
    for (int64_t at = MAX(first, 0), end = MIN(first + into.count, self->length); ready && at < end;) {
        const float *samples = samples_of(self, at / BLOCK);
        int64_t offset = at % BLOCK, count = MIN(BLOCK - offset, end - at);
        ready = samples;
        for (int channel = 0; samples && channel < into.channels; channel++)
            memcpy(sound_span_channel(into, channel) + (at - first), samples + channel * BLOCK + offset,
                   (size_t)count * sizeof *samples);
        at += count;
    }
    monitor_unlock(&self->guard);
    return ready;
}

bool sound_reel_is_ready(sound_reel *self)
{
    monitor_lock(&self->guard);
    bool ready = !soonest_missing(self);
    monitor_unlock(&self->guard);
    return ready;
}

sound_fault sound_reel_take_fault(sound_reel *self)
{
    monitor_lock(&self->guard);
    sound_fault fault = self->fault;
    self->fault.level = LOG_INFO;
    monitor_unlock(&self->guard);
    return fault;
}
