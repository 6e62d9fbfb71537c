/* Draws texts on a worker thread before they are due, and keeps them within a memory budget. One thread uses a cache.
 */
#pragma once

#include "media/frame_cache.h"
#include "plan/lettering.h"

typedef struct lettering_cache lettering_cache;

typedef struct lettering_cache_desc {
    size_t budget_bytes;     /* 0 is the default. Texts that are showing may exceed it, and one that is coming */
    logger log;              /* hears once of each font that is missing and each layer that fails, on the worker */
    const char *show_folder; /* null, or where its own fonts are (media/fonts.h). It must outlive the cache */
} lettering_cache_desc;

/* It starts no thread and reads no font until a text is expected. */
lettering_cache *lettering_cache_create(const lettering_cache_desc *desc);
void lettering_cache_destroy(lettering_cache *self);

/* Replaces the list of texts to have ready, once a frame. They may repeat, and are drawn soonest first. It copies what
 * it needs of them, and never waits for the worker. */
void lettering_cache_expect(lettering_cache *self, const lettering_need *needs, size_t count);

/* Gives a reference to the ink of a text on the list that is due now, waiting for it until clock_now_ns() reaches the
 * deadline. In place of a late one it gives the newest that is ready of those that its owner has asked for, if it asked
 * on the frame before. One that fails has no ink, and `status` says why. */
frame_state lettering_cache_get(lettering_cache *self, const lettering_need *need, int64_t deadline_ns,
                                lettering_ink *ink, scrim_status *status);
