/* All that the frame cache holds for one asset: its frames, its decoders, and the choice of what to decode next. These
 * functions only keep the books, under the cache's lock. Whatever is slow to free goes into a bin for later. */
#pragma once

#include "base/memory.h"
#include "media/frame_cache.h"
#include "video/decoder.h"

/* One frame. */
typedef struct slot {
    int64_t frame;
    frame_state state;
    const picture *picture;
    frame_swing swing; /* of a layer that listed it */
    bool listed;       /* by the caller */
    bool wanted;       /* listed, or soon to be because play goes backwards or will turn round */
    double due;        /* in seconds, if wanted */
    double claim;      /* when memory is short, frames with a claim past the horizon go without */
    uint64_t shown;    /* the reel's round in which it was last given out, or 0 */
    bool backward;     /* its run was going backwards under the last list */
    bool parking;      /* it is wanted only so that a decoder waits there */
    bool overdue;      /* it came too late to be listed, and has not yet stood in for another */
} slot;

/* Listed frames that one decoder can serve, such as those of one layer. */
typedef struct run {
    int64_t low, high;
    bool backward;
    frame_swing swing;
    slot *soonest; /* scratch for reel_offer() */
} run;

/* A decoder, and where it is. Only the worker that made it busy touches `decoder`. */
typedef struct lane {
    decoder *decoder;
    int64_t next;         /* the lowest frame that it can give without starting again */
    int64_t goal;         /* the frame that it was last sent for; the lane belongs to the run that holds it */
    int64_t first_useful; /* below `next` while it chases frames that are already late */
    bool busy;
    bool offered;    /* scratch for reel_offer() */
    int64_t used_ns; /* when its last step began or ended */
} lane;

typedef struct reel {
    const asset *source;
    ARRAY(slot) slots; /* by frame */
    ARRAY(run) runs;
    ARRAY(lane *) lanes;
    store memory;
    uint64_t round;      /* counts the lists under which a frame was asked for */
    bool round_is_open;  /* one has been asked for under the present list */
    int64_t served_turn; /* for the cache: when it was last given a step */
} reel;

/* Its zero value is empty. */
typedef struct bin {
    ARRAY(const picture *) pictures;
    ARRAY(lane *) lanes;
    ARRAY(reel *) reels;
} bin;

bool bin_is_empty(const bin *rubbish);
void bin_empty(bin *rubbish); /* keeps its room */
void bin_finish(bin *rubbish);

/* reel.c: the frames. */

reel *reel_create(const asset *source);
void reel_destroy(reel *self);

void reel_clear_list(reel *self);
void reel_list(reel *self, int64_t frame, double due, frame_swing swing);
slot *reel_find(const reel *self, int64_t frame);
/* As frame_cache_get(). */
frame_state reel_get(reel *self, int64_t frame, const picture **result);

/* After a new list, first finds the runs, and returns how many of them need frames kept for backward play. */
size_t reel_find_runs(reel *self);
/* The memory that the listed frames within a horizon then take, once decoded. Within 0 are those that are due now. */
size_t reel_listed_bytes(const reel *self, double horizon);
/* Then plans for backward play with `spare_bytes` a run, and lets go of what is unwanted or past `horizon`. */
void reel_tidy(reel *self, size_t spare_bytes, double horizon, bin *rubbish);
/* Takes over the result of a step. */
void reel_deliver(reel *self, decoded result, bool live, bin *rubbish);

/* lanes.c: the decoders. */

typedef struct job {
    reel *reel;
    lane *lane;          /* null for a new one */
    int64_t frame, goal; /* decode `frame`, on the way to `goal` */
    double due;
} job;

/* The next step that could start now for the frames within `horizon`: the soonest, or else the one whose decoder has
 * waited longest. */
bool reel_offer(reel *self, double horizon, size_t threads, bool longest_waiting, job *offer);
/* Makes the job's lane busy, creating it if need be. */
void job_begin(job *work, bool live);
void job_end(const job *work, int64_t frame_given);
size_t reel_busy_lanes(const reel *self);
/* Bins the decoders that have had no use for a while. Returns when to ask again, or INT64_MAX. */
int64_t reel_close_idle_lanes(reel *self, int64_t now_ns, bin *rubbish);
