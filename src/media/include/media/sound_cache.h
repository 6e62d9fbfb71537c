/* Decodes sound before it is due, and keeps only what is listed. One thread uses a cache. */
#pragma once

#include "base/log.h"
#include "plan/sound.h"

typedef struct sound_cache sound_cache;

/* Live, each file has a thread, so that a slow one holds up no other. Otherwise reading decodes, and so always gives
 * the same samples. `log` hears once of each file that fails, on the caller's thread. */
sound_cache *sound_cache_create(bool live, logger log);
void sound_cache_destroy(sound_cache *cache); /* accepts null */

/* Replaces the list of samples to have ready. They come in any order and may repeat. The cache retains the assets. */
void sound_cache_expect(sound_cache *cache, const sound_need *needs, size_t count);

/* Fills `into`, which has the file's channels, with finite samples from `first` on. What lies outside the file or
 * cannot be decoded is silent. False if some are not listed or, live, not decoded yet. It never waits for a worker's
 * decoding. `cache` is untyped so that this can be a mixer's supply. */
bool sound_cache_read(void *cache, const asset *source, int64_t first, sound_span into);

/* Whether all that is listed is decoded. */
bool sound_cache_is_ready(sound_cache *cache);
/* Whether some file's sound could not be read at all. */
bool sound_cache_has_failed(const sound_cache *cache);
