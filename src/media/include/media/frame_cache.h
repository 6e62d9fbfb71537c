/* Decodes frames on worker threads before they are due, within a memory budget. One thread uses a cache. */
#pragma once

#include "base/log.h"
#include "plan/asset.h"
#include "plan/picture.h"

typedef struct frame_cache frame_cache;

typedef struct frame_cache_desc {
    size_t budget_bytes; /* for decoded frames; 0 is the default. Frames that are due now may exceed it */
    int threads;         /* 0: one for each core */
    bool live;           /* decoding gives way to drawing, and a frame's deadline matters more than throughput */
    logger log;          /* hears once of each file that fails */
    int64_t patience_ns; /* how long one read may block before the frames that wait on it fail; 0 is 30 seconds */
} frame_cache_desc;

frame_cache *frame_cache_create(const frame_cache_desc *desc);
void frame_cache_destroy(frame_cache *cache);

/* Replaces the list of frames to have ready. They come in any order and may repeat. They are decoded soonest first, and
 * stay pinned while they are listed and fit the budget. Far-apart frames of one file (two layers, or a loop's end and
 * its start) get a decoder each. The cache retains the assets. It never waits for the disk or a decoder. */
void frame_cache_expect(frame_cache *cache, const frame_need *needs, size_t count);

typedef enum frame_state {
    FRAME_READY,
    FRAME_LATE,   /* not decoded yet */
    FRAME_FAILED, /* it cannot be decoded, which has been logged */
} frame_state;

/* Gives a reference to a frame on the list, and never waits. In place of a late or failed one it gives the frame of
 * that file that was most likely shown last, or null if there is none. */
frame_state frame_cache_get(frame_cache *cache, const asset *source, int64_t frame, const picture **result);

/* Waits until a frame on the list is no longer late, or clock_now_ns() reaches the deadline. */
frame_state frame_cache_wait(frame_cache *cache, const asset *source, int64_t frame, int64_t deadline_ns);
