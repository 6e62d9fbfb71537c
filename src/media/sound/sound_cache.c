#include "media/sound_cache.h"

#include "base/text.h"
#include "base/thread.h"
#include "read/index.h"
#include "sound/sound_reel.h"

#define CLOSING_PATIENCE_NS NS_PER_SECOND

typedef struct open_file {
    const asset *source;
    sound_reel *reel;
} open_file;

struct sound_cache {
    bool live, failed;
    logger log;
    ARRAY(open_file) files;
    ARRAY(sound_reel *) closing;
    ARRAY(uint64_t) reported;
};

sound_cache *sound_cache_create(bool live, logger log)
{
    sound_cache *cache = NEW(sound_cache);
    cache->live = live;
    cache->log = log;
    return cache;
}

static void reap(sound_cache *cache)
{
    for (size_t i = cache->closing.count; i-- > 0;) {
        if (sound_reel_close(cache->closing.items[i])) {
            sound_reel_destroy(cache->closing.items[i]);
            ARRAY_SWAP_REMOVE(cache->closing, i);
        }
    }
}

void sound_cache_destroy(sound_cache *cache)
{
    if (!cache)
        return;
    sound_cache_expect(cache, NULL, 0);
    for (int64_t began_ns = clock_now_ns(); cache->closing.count && clock_now_ns() - began_ns < CLOSING_PATIENCE_NS;) {
        clock_sleep(NS_PER_MS);
        reap(cache);
    }
    ARRAY_EACH (stuck, cache->closing)
        sound_reel_destroy(*stuck);
    ARRAY_FREE(cache->files);
    ARRAY_FREE(cache->closing);
    ARRAY_FREE(cache->reported);
    free(cache);
}

static open_file *find_file(const sound_cache *cache, const asset *source)
{
    ARRAY_EACH (each, cache->files)
        if (each->source == source)
            return each;
    return NULL;
}

static void report_fault(sound_cache *cache, const open_file *file)
{
    sound_fault fault = sound_reel_take_fault(file->reel);
    if (fault.level == LOG_INFO)
        return;
    cache->failed |= fault.level == LOG_ERROR;
    uint64_t version = text_hash(file->source->path) ^ (uint64_t)file->source->index->file_size;
    ARRAY_EACH (each, cache->reported)
        if (*each == version)
            return;
    ARRAY_PUSH(cache->reported, version);
    log_say(&cache->log, fault.level, "%s: %s", file->source->path, fault.cause.message);
}

void sound_cache_expect(sound_cache *cache, const sound_need *needs, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if ((i == 0 || needs[i].source != needs[i - 1].source) && !find_file(cache, needs[i].source))
            ARRAY_PUSH(cache->files, (open_file){needs[i].source, sound_reel_create(needs[i].source, cache->live)});
    for (size_t i = cache->files.count; i-- > 0;) {
        const open_file *file = &cache->files.items[i];
        report_fault(cache, file);
        if (!sound_reel_expect(file->reel, needs, count)) {
            ARRAY_PUSH(cache->closing, file->reel);
            ARRAY_SWAP_REMOVE(cache->files, i);
        }
    }
    reap(cache);
}

bool sound_cache_read(void *cache, const asset *source, int64_t first, sound_span into)
{
    const open_file *file = find_file(cache, source);
    if (!file)
        return false;
    bool ready = sound_reel_read(file->reel, first, into);
    report_fault(cache, file);
    return ready;
}

bool sound_cache_is_ready(sound_cache *cache)
{
    ARRAY_EACH (each, cache->files)
        if (!sound_reel_is_ready(each->reel))
            return false;
    return true;
}

bool sound_cache_has_failed(const sound_cache *cache)
{
    return cache->failed;
}
