/* The caller only marks frames as listed and takes references. Workers do the rest: planning, decoding and freeing. */
#include "media/frame_cache.h"

#include <inttypes.h>
#include <math.h>

#include "base/shared.h"
#include "base/text.h"
#include "video/reel.h"

#define DEFAULT_BUDGET_BYTES ((size_t)512 << 20)
#define DEFAULT_PATIENCE_NS (30 * NS_PER_SECOND)
#define STALL_NS (50 * NS_PER_MS) /* a step that takes longer is probably waiting for a disk, not using a core */
#define MAX_SPARE_WORKERS 32
#define MAX_CODEC_THREADS 16
#define FAIR_TURN 8           /* one step in this many goes to what has waited longest, however far off it is due */
#define CROWDING_SECONDS 0.25 /* a file counts as due this much later for each worker that it already has */
#define MAX_DUE_SECONDS 3600.0

typedef struct worker {
    frame_cache *cache;
    thread *running;
    job work; /* its reel is null between steps */
    int64_t began_ns;
    bool left_behind;
} worker;

/* A shared block, so that a worker which is stuck in a read can outlive frame_cache_destroy(). */
struct frame_cache {
    frame_cache_desc desc;
    monitor guard;
    ARRAY(reel *) reels;
    ARRAY(worker *) workers;
    ARRAY(uint64_t) reported;
    bool planned;   /* false after a change to the list */
    double horizon; /* frames with a later claim do not fit the budget */
    int64_t turn;
    bool closing;
};

static reel *find_reel(const frame_cache *cache, const asset *source)
{
    ARRAY_EACH (each, cache->reels)
        if ((*each)->source == source)
            return *each;
    return NULL;
}

/* Logs a fault unless that version of that file has had one as grave. It lets go of the lock meanwhile. */
static void report(frame_cache *cache, const asset *source, log_level level, int64_t frame, const char *cause)
{
    if (cache->closing) /* the logger may be gone */
        return;
    uint64_t key = (text_hash(source->path) ^ (uint64_t)source->index->file_size) << 1;
    ARRAY_EACH (each, cache->reported)
        if (*each == key || *each == key + (level != LOG_ERROR))
            return;
    ARRAY_PUSH(cache->reported, key + (level != LOG_ERROR));
    char *message = source->kind == ASSET_STILL ? text_format("%s: %s", source->path, cause)
                                                : text_format("%s: frame %" PRId64 ": %s", source->path, frame, cause);
    monitor_unlock(&cache->guard);
    log_say(&cache->desc.log, level, "%s", message);
    free(message);
    monitor_lock(&cache->guard);
}

static size_t listed_bytes(const frame_cache *cache, double horizon)
{
    size_t bytes = 0;
    ARRAY_EACH (each, cache->reels)
        bytes += reel_listed_bytes(*each, horizon);
    return bytes;
}

static double find_horizon(const frame_cache *cache, size_t room)
{
    if (listed_bytes(cache, INFINITY) <= room)
        return INFINITY;
    double fits = 0, exceeds = MAX_DUE_SECONDS;
    while (exceeds - fits > 1e-4) {
        double middle = (fits + exceeds) / 2;
        *(listed_bytes(cache, middle) <= room ? &fits : &exceeds) = middle;
    }
    return fits;
}

static void plan(frame_cache *cache, bin *rubbish)
{
    size_t sharers = 0, budget = cache->desc.budget_bytes;
    ARRAY_EACH (each, cache->reels)
        sharers += reel_find_runs(*each);
    cache->horizon = find_horizon(cache, sharers ? budget / 2 : budget); /* backward play crawls without room */
    size_t listed = listed_bytes(cache, cache->horizon);
    size_t spare = listed < budget ? (budget - listed) / MAX(sharers, 1) : 0;
    for (size_t i = cache->reels.count; i-- > 0;) {
        reel *each = cache->reels.items[i];
        reel_tidy(each, spare, cache->horizon, rubbish);
        if (each->runs.count == 0 && reel_busy_lanes(each) == 0) {
            ARRAY_PUSH(rubbish->reels, each);
            ARRAY_SWAP_REMOVE(cache->reels, i);
        }
    }
    cache->planned = true;
}

static bool choose_job(const frame_cache *cache, job *chosen)
{
    bool fair = cache->turn % FAIR_TURN == FAIR_TURN - 1;
    double best = INFINITY;
    ARRAY_EACH (each, cache->reels) {
        job offer;
        if (!reel_offer(*each, cache->horizon, (size_t)cache->desc.threads, fair, &offer))
            continue;
        double rank =
            fair ? (double)(*each)->served_turn : offer.due + CROWDING_SECONDS * (double)reel_busy_lanes(*each);
        if (rank < best) {
            best = rank;
            *chosen = offer;
        }
    }
    return best < INFINITY;
}

/* Workers keep the cores busy when there are several files or independent frames. Otherwise the codec has to. */
static int codec_threads(const frame_cache *cache, const asset *source)
{
    int64_t pixels = (int64_t)source->width * source->height;
    int threads = MIN(cache->desc.threads, MAX_CODEC_THREADS), playing = 0;
    if (source->index->independent)
        return (threads + 3) / 4;
    if (pixels > 2048 * 1152)
        return threads;
    ARRAY_EACH (each, cache->reels)
        playing += (*each)->source->kind == ASSET_VIDEO && reel_listed_bytes(*each, 0) > 0;
    return pixels < 1280 * 720 ? 1 : CLAMP(threads / MAX(playing, 1), 1, 4);
}

static void serve(void *context);

static void add_worker(frame_cache *cache)
{
    worker *added = NEW(worker);
    added->cache = shared_retain(cache);
    ARRAY_PUSH(cache->workers, added);
    added->running = thread_start("scrim-decode", cache->desc.live ? THREAD_BACKGROUND : THREAD_NORMAL, serve, added);
}

/* One worker is always left free, to plan and to take the place of any that stalls. */
static void keep_a_worker_free(frame_cache *cache)
{
    ARRAY_EACH (each, cache->workers)
        if (!(*each)->work.reel)
            return;
    if (cache->workers.count <= (size_t)cache->desc.threads + MAX_SPARE_WORKERS)
        add_worker(cache);
}

static void take_step(worker *self, job work, bin *rubbish)
{
    frame_cache *cache = self->cache;
    const asset *source = work.reel->source;
    job_begin(&work, cache->desc.live);
    work.reel->served_turn = ++cache->turn;
    self->work = work;
    self->began_ns = work.lane->used_ns;
    keep_a_worker_free(cache);
    int threads = work.lane->decoder ? 0 : codec_threads(cache, source);
    int64_t first_useful = work.lane->first_useful;

    monitor_unlock(&cache->guard);
    if (!work.lane->decoder)
        work.lane->decoder = decoder_create(source, &work.reel->memory, threads);
    scrim_status status;
    decoded result = decoder_step(work.lane->decoder, work.frame, first_useful, &status);
    monitor_lock(&cache->guard);

    bool foretold = cache->desc.live && source->shortfall; /* when the file was loaded */
    if (result.frame != NO_FRAME && !result.picture && !foretold)
        report(cache, source, LOG_ERROR, result.frame, status.message);
    else if (result.damaged && !foretold)
        report(cache, source, LOG_WARNING, result.frame, "the picture is damaged, and has been patched up");
    else if (cache->desc.live && clock_now_ns() - self->began_ns > cache->desc.patience_ns / 10)
        report(cache, source, LOG_WARNING, work.frame, "the file is too slow to read for live play");
    if (!cache->planned) /* until then, the frames that backward play will need look unwanted */
        plan(cache, rubbish);
    if (result.frame != NO_FRAME)
        reel_deliver(work.reel, result, cache->desc.live, rubbish);
    job_end(&work, result.frame);
    self->work.reel = NULL;
    const slot *given = reel_find(work.reel, result.frame);
    if (work.reel->runs.count == 0 || (given && !given->wanted))
        cache->planned = false;
    monitor_wake_all(&cache->guard);
}

static bool is_stuck(const frame_cache *cache, const worker *each, int64_t now_ns)
{
    return each->work.reel && now_ns - each->began_ns >= cache->desc.patience_ns;
}

/* Fails the frames that are held up by a read that does not return. True if it did anything. */
static bool give_up_on_stuck_files(frame_cache *cache, int64_t now_ns)
{
    for (size_t i = 0; i < cache->workers.count; i++) {
        job work = cache->workers.items[i]->work;
        if (!is_stuck(cache, cache->workers.items[i], now_ns))
            continue;
        bool waiting = false;
        ARRAY_EACH (each, work.reel->slots)
            waiting |= each->state == FRAME_LATE && each->due <= 0;
        if (!waiting)
            continue;
        const asset *source = shared_retain(work.reel->source);
        report(cache, source, LOG_ERROR, work.frame, "the file is taking too long to read");
        reel *held_up = find_reel(cache, source);
        for (size_t at = 0; held_up && at < held_up->slots.count; at++)
            if (held_up->slots.items[at].state == FRAME_LATE && held_up->slots.items[at].due <= 0)
                held_up->slots.items[at].state = FRAME_FAILED;
        shared_release(source);
        monitor_wake_all(&cache->guard);
        return true;
    }
    return false;
}

/* Whether another step may start. Brings `wake_ns` forward to when a worker will count as stalled or stuck. */
static bool has_a_core_free(const frame_cache *cache, int64_t now_ns, int64_t *wake_ns)
{
    int working = 0;
    size_t busy = 0;
    ARRAY_EACH (each, cache->workers) {
        if (!(*each)->work.reel)
            continue;
        bool stalled = now_ns - (*each)->began_ns >= STALL_NS;
        busy++;
        working += !stalled;
        if (!is_stuck(cache, *each, now_ns))
            *wake_ns = MIN(*wake_ns, (*each)->began_ns + (stalled ? cache->desc.patience_ns : STALL_NS));
    }
    return working < cache->desc.threads && busy < (size_t)cache->desc.threads + MAX_SPARE_WORKERS;
}

static void serve(void *context)
{
    worker *self = context;
    frame_cache *cache = self->cache;
    bin rubbish = {0};
    monitor_lock(&cache->guard);
    while (!cache->closing) {
        int64_t now_ns = clock_now_ns(), wake_ns = INT64_MAX;
        if (!cache->planned)
            plan(cache, &rubbish);
        ARRAY_EACH (each, cache->reels) {
            int64_t again_ns = reel_close_idle_lanes(*each, now_ns, &rubbish);
            wake_ns = MIN(wake_ns, again_ns);
        }
        job work;
        if (!bin_is_empty(&rubbish)) {
            monitor_unlock(&cache->guard);
            bin_empty(&rubbish);
            monitor_lock(&cache->guard);
        } else if (give_up_on_stuck_files(cache, now_ns)) {
            continue;
        } else if (has_a_core_free(cache, now_ns, &wake_ns) && choose_job(cache, &work)) {
            take_step(self, work, &rubbish);
        } else {
            monitor_wait_until(&cache->guard, wake_ns);
        }
    }
    monitor_unlock(&cache->guard);
    bin_finish(&rubbish);
    shared_release(cache);
}

static void finish_cache(void *block)
{
    frame_cache *cache = block;
    ARRAY_EACH (each, cache->reels)
        reel_destroy(*each);
    ARRAY_EACH (each, cache->workers)
        free(*each);
    ARRAY_FREE(cache->reels);
    ARRAY_FREE(cache->workers);
    ARRAY_FREE(cache->reported);
    monitor_finish(&cache->guard);
}

frame_cache *frame_cache_create(const frame_cache_desc *desc)
{
    frame_cache *cache = shared_create(sizeof *cache, finish_cache);
    cache->desc = *desc;
    if (desc->budget_bytes == 0)
        cache->desc.budget_bytes = DEFAULT_BUDGET_BYTES;
    if (desc->threads <= 0)
        cache->desc.threads = thread_core_count();
    if (desc->patience_ns <= 0)
        cache->desc.patience_ns = DEFAULT_PATIENCE_NS;
    monitor_init(&cache->guard);
    monitor_lock(&cache->guard);
    add_worker(cache);
    monitor_unlock(&cache->guard);
    return cache;
}

void frame_cache_destroy(frame_cache *cache)
{
    if (!cache)
        return;
    monitor_lock(&cache->guard);
    cache->closing = true;
    monitor_wake_all(&cache->guard);
    int64_t deadline_ns = clock_now_ns() + MIN(cache->desc.patience_ns, 5 * NS_PER_SECOND);
    ARRAY_EACH (each, cache->workers) {
        while ((*each)->work.reel && monitor_wait_until(&cache->guard, deadline_ns))
            continue;
        (*each)->left_behind = (*each)->work.reel;
    }
    monitor_unlock(&cache->guard);
    ARRAY_EACH (each, cache->workers)
        ((*each)->left_behind ? thread_abandon : thread_join)((*each)->running);
    shared_release(cache);
}

void frame_cache_expect(frame_cache *cache, const frame_need *needs, size_t count)
{
    monitor_lock(&cache->guard);
    ARRAY_EACH (each, cache->reels)
        reel_clear_list(*each);
    reel *into = NULL;
    for (size_t i = 0; i < count; i++) {
        const asset *source = needs[i].source;
        if (source->kind == ASSET_SOUND)
            continue;
        if (!into || into->source != source)
            into = find_reel(cache, source);
        if (!into) {
            into = reel_create(source);
            ARRAY_PUSH(cache->reels, into);
        }
        double due = needs[i].due_seconds > 0 ? MIN(needs[i].due_seconds, MAX_DUE_SECONDS) : 0;
        reel_list(into, index_stored_frame(source, needs[i].frame), due, needs[i].swing);
    }
    cache->planned = false;
    monitor_unlock(&cache->guard);
    monitor_wake_all(&cache->guard);
}

frame_state frame_cache_get(frame_cache *cache, const asset *source, int64_t frame, const picture **result)
{
    *result = NULL;
    monitor_lock(&cache->guard);
    reel *from = find_reel(cache, source);
    frame_state state = from ? reel_get(from, index_stored_frame(source, frame), result) : FRAME_LATE;
    monitor_unlock(&cache->guard);
    return state;
}

frame_state frame_cache_wait(frame_cache *cache, const asset *source, int64_t frame, int64_t deadline_ns)
{
    frame_state state = FRAME_LATE;
    monitor_lock(&cache->guard);
    for (bool in_time = true;; in_time = monitor_wait_until(&cache->guard, deadline_ns)) {
        const reel *from = find_reel(cache, source);
        slot *awaited = from ? reel_find(from, index_stored_frame(source, frame)) : NULL;
        state = awaited ? awaited->state : FRAME_LATE;
        if (state != FRAME_LATE || !awaited || !awaited->listed || !in_time)
            break;
        if (awaited->due > 0) { /* it is needed now after all, whatever the budget */
            awaited->due = 0;
            cache->planned = false;
            monitor_wake_all(&cache->guard);
        }
    }
    monitor_unlock(&cache->guard);
    return state;
}
