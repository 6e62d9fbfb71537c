/* The mixing thread, which also opens the device and opens it again. */
#include "engine/speaker.h"

#include "base/shared.h"
#include "base/thread.h"
#include "media/sound_cache.h"
#include "show/sound.h"
#include "sound/device_process.h"
#include "sound/feeder.h"

static const int64_t idle_ns = 50 * NS_PER_MS, look_ns = 250 * NS_PER_MS;
static const int64_t opening_patience_ns = 20 * NS_PER_SECOND, stall_patience_ns = 3 * NS_PER_SECOND;
static const int64_t first_retry_ns = NS_PER_SECOND, longest_retry_ns = 8 * NS_PER_SECOND;
static const int64_t preroll_ns = 3 * NS_PER_SECOND;

struct speaker {
    engine *running;
    char *device;
    logger log;
    device_process process;
    feeder feed;
    thread *worker;
    bell prerolled, wake;
    atomic_bool closing;

    /* The thread's own. */
    sound_cache *cache;
    const scrim_world *snapshot;
    sound_format format;
    bool wanted, opening, reported, warned_of_dropouts;
    int64_t runs, taken;
    int64_t look_at_ns, give_up_ns, retry_at_ns, retry_ns;
};

static int64_t read_clock(void *context)
{
    return feeder_time(context, clock_now_ns());
}

static void post_tick(void *context, const show_run *run, int64_t due_ns)
{
    feeder_post(context, run, due_ns);
}

static void expect(void *cache, const sound_need *needs, size_t count)
{
    sound_cache_expect(cache, needs, count);
}

static void close_device(speaker *self)
{
    self->process.ring->run = 0;
    self->opening = false;
    feeder_fill(&self->feed, clock_now_ns());
    device_process_stop(&self->process);
}

static void lose_device(speaker *self, const char *cause)
{
    bool had = self->process.ring->run;
    if (!self->reported)
        log_say(&self->log, had || self->device ? LOG_WARNING : LOG_INFO,
                "%s sound device%s%s: %s; the show runs on the system's clock until there is one",
                had ? "lost the" : "cannot open the", self->device ? " " : "", self->device ? self->device : "", cause);
    self->reported = true;
    close_device(self);
    self->retry_ns = had ? first_retry_ns : CLAMP(2 * self->retry_ns, first_retry_ns, longest_retry_ns);
    self->retry_at_ns = clock_now_ns() + self->retry_ns;
}

static void open_device(speaker *self)
{
    sound_ring_reset(self->process.ring, self->device, self->format.rate, self->format.channels);
    scrim_status status;
    self->opening = true;
    self->give_up_ns = clock_now_ns() + opening_patience_ns;
    self->taken = 0;
    if (!device_process_start(&self->process, &status))
        lose_device(self, status.message);
}

static void take_up_device(speaker *self)
{
    sound_ring *ring = self->process.ring;
    log_say(&self->log, LOG_INFO, "sound plays on %s, %d channel%s at %d Hz", ring->name, ring->channels,
            ring->channels == 1 ? "" : "s", ring->rate);
    if (ring->channels < self->format.channels)
        log_say(&self->log, LOG_WARNING, "the show has %d channels of sound; what is mapped beyond %d is not heard",
                self->format.channels, ring->channels);
    self->opening = self->reported = false;
    ring->run = ++self->runs;
}

static void tend_device(speaker *self)
{
    sound_ring *ring = self->process.ring;
    int64_t now_ns = clock_now_ns(), taken = ring->taken;
    if (!self->opening && !ring->run) {
        if (self->wanted && now_ns >= self->retry_at_ns)
            open_device(self);
    } else if (ring->state == RING_PLAYING && taken != self->taken) {
        self->taken = taken;
        self->give_up_ns = now_ns + stall_patience_ns;
        if (self->opening)
            take_up_device(self);
    } else if (!device_process_is_running(&self->process) || ring->state == RING_REFUSED) {
        lose_device(self, ring->state == RING_REFUSED ? ring->name : "it has gone away");
    } else if (now_ns > self->give_up_ns) {
        lose_device(self, "it does not answer");
    }
}

static void follow_edits(speaker *self)
{
    const scrim_world *latest = engine_snapshot(self->running);
    sound_format format = latest == self->snapshot ? self->format : sound_format_of(latest);
    shared_release(self->snapshot);
    self->snapshot = latest;
    if (format.rate != self->format.rate || format.channels != self->format.channels)
        close_device(self);
    self->format = format;
    self->wanted |= format.heard;
    self->feed.buffer_ns = (int64_t)(format.buffer_seconds * NS_PER_SECOND);
    self->feed.delay_ns = (int64_t)(format.delay_seconds * NS_PER_SECOND);
    if (self->feed.dropouts && !self->warned_of_dropouts)
        log_say(&self->log, LOG_WARNING, "sound was not mixed in time; if it drops out again, raise show/mixer/buffer");
    self->warned_of_dropouts = self->feed.dropouts;
    self->look_at_ns = clock_now_ns() + look_ns;
}

/* A show that is stopped needs what it begins with. */
static void expect_beginning(speaker *self)
{
    show_run *stopped = show_run_create(self->snapshot);
    sound_plan plan = {0};
    sound_needs needs = {0};
    scene_plan_sound(show_run_scene(stopped), show_run_world(stopped), 0, &plan);
    sound_list_needs(&plan, &needs);
    sound_cache_expect(self->cache, needs.items, needs.count);
    ARRAY_FREE(needs);
    sound_plan_finish(&plan);
    show_run_destroy(stopped);
}

static void preroll(speaker *self)
{
    follow_edits(self);
    if (!self->wanted)
        return;
    expect_beginning(self);
    open_device(self);
    for (int64_t end_ns = clock_now_ns() + preroll_ns;
         (self->opening || !sound_cache_is_ready(self->cache)) && clock_now_ns() < end_ns; clock_sleep(FEEDER_FILL_NS))
        tend_device(self);
    if (!self->opening && !self->process.ring->run)
        sound_cache_expect(self->cache, NULL, 0);
}

static void work(void *context)
{
    speaker *self = context;
    preroll(self);
    bell_ring(&self->prerolled);
    while (!self->closing) {
        feeder_fill(&self->feed, clock_now_ns());
        tend_device(self);
        if (clock_now_ns() >= self->look_at_ns)
            follow_edits(self);
        bell_wait_until(&self->wake, clock_now_ns() + (self->process.child ? FEEDER_FILL_NS : idle_ns));
    }
    close_device(self);
}

speaker *speaker_create(engine *running, const char *device, logger log)
{
    device_process process;
    scrim_status status;
    if (!device_process_init(&process, &status)) {
        log_say(&log, LOG_WARNING, "there will be no sound: %s", status.message);
        device_process_finish(&process);
        return NULL;
    }
    speaker *self = NEW(speaker);
    *self = (speaker){running, device ? text_copy(device) : NULL, log, process, .cache = sound_cache_create(true, log)};
    self->feed.ring = process.ring;
    self->feed.supply = (sound_supply){sound_cache_read, self->cache};
    self->feed.expect = expect;
    bell_init(&self->prerolled);
    bell_init(&self->wake);
    engine_set_clock(running, (engine_clock){read_clock, &self->feed});
    engine_listen(running, (engine_listener){.ticked = post_tick, .context = &self->feed});
    self->worker = thread_start("scrim-mixer", THREAD_URGENT, work, self);
    bell_wait(&self->prerolled);
    return self;
}

void speaker_destroy(speaker *self)
{
    if (!self)
        return;
    self->closing = true;
    bell_ring(&self->wake);
    thread_join(self->worker);
    feeder_finish(&self->feed);
    sound_cache_destroy(self->cache);
    device_process_finish(&self->process);
    shared_release(self->snapshot);
    bell_finish(&self->prerolled);
    bell_finish(&self->wake);
    free(self->device);
    free(self);
}
