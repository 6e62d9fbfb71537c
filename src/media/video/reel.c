#include "video/reel.h"

#include <math.h>

#include "base/shared.h"

#define RUN_GAP_FRAMES 8 /* frames that are this close are in one run, whenever they are due */
#define MIN_STRETCH_FRAMES 16
#define MAX_STRETCH_FRAMES 128
#define CLAIM_PER_SECOND 0.02
#define MIN_FRAME_SECONDS 0.001
#define SLOW_FRAME_SECONDS 0.2 /* the least that a frame lasts, if it is the only one listed */

static void lane_destroy(lane *self)
{
    decoder_destroy(self->decoder);
    free(self);
}

bool bin_is_empty(const bin *rubbish)
{
    return rubbish->pictures.count + rubbish->lanes.count + rubbish->reels.count == 0;
}

void bin_empty(bin *rubbish)
{
    ARRAY_EACH (each, rubbish->pictures)
        shared_release(*each);
    ARRAY_EACH (each, rubbish->lanes)
        lane_destroy(*each);
    ARRAY_EACH (each, rubbish->reels)
        reel_destroy(*each);
    rubbish->pictures.count = rubbish->lanes.count = rubbish->reels.count = 0;
}

void bin_finish(bin *rubbish)
{
    bin_empty(rubbish);
    ARRAY_FREE(rubbish->pictures);
    ARRAY_FREE(rubbish->lanes);
    ARRAY_FREE(rubbish->reels);
}

reel *reel_create(const asset *source)
{
    reel *self = NEW(reel);
    self->source = shared_retain(source);
    self->round = 1;
    store_init(&self->memory);
    return self;
}

void reel_destroy(reel *self)
{
    ARRAY_EACH (each, self->slots)
        shared_release(each->picture);
    ARRAY_EACH (each, self->lanes)
        lane_destroy(*each);
    ARRAY_FREE(self->slots);
    ARRAY_FREE(self->runs);
    ARRAY_FREE(self->lanes);
    store_finish(&self->memory);
    shared_release(self->source);
    free(self);
}

/* Where the frame's slot is, or would go. */
static size_t place_of(const reel *self, int64_t frame)
{
    size_t low = 0, high = self->slots.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (self->slots.items[middle].frame < frame)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

slot *reel_find(const reel *self, int64_t frame)
{
    size_t at = place_of(self, frame);
    return at < self->slots.count && self->slots.items[at].frame == frame ? &self->slots.items[at] : NULL;
}

static slot *find_or_add(reel *self, int64_t frame)
{
    slot *found = reel_find(self, frame);
    if (found)
        return found;
    size_t at = place_of(self, frame);
    ARRAY_RESERVE(self->slots, self->slots.count + 1);
    found = &self->slots.items[at];
    memmove(found + 1, found, (self->slots.count++ - at) * sizeof *found);
    *found = (slot){.frame = frame, .state = FRAME_LATE};
    return found;
}

static slot *want(reel *self, int64_t frame, double due)
{
    slot *wanted = find_or_add(self, frame);
    wanted->due = wanted->wanted ? MIN(wanted->due, due) : due;
    wanted->wanted = true;
    return wanted;
}

void reel_clear_list(reel *self)
{
    ARRAY_EACH (each, self->slots) {
        each->listed = each->wanted = each->parking = false;
        each->swing = (frame_swing){0};
    }
    self->round_is_open = false;
}

static bool is_swing(frame_swing swing)
{
    return swing.high > swing.low;
}

void reel_list(reel *self, int64_t frame, double due, frame_swing swing)
{
    slot *listed = want(self, frame, due);
    listed->listed = true;
    if (is_swing(swing))
        listed->swing = swing;
}

static bool was_just_shown(const reel *self, const slot *each)
{
    return each->shown && each->shown + self->round_is_open >= self->round;
}

/* Several layers may be showing the file. The nearest of their frames is most likely this one's. */
static slot *find_stand_in(const reel *self, int64_t frame)
{
    slot *best = NULL;
    ARRAY_EACH (each, self->slots)
        if (each->picture && was_just_shown(self, each) &&
            (!best || llabs(each->frame - frame) < llabs(best->frame - frame)))
            best = each;
    return best;
}

frame_state reel_get(reel *self, int64_t frame, const picture **result)
{
    self->round += !self->round_is_open;
    self->round_is_open = true;
    slot *asked = reel_find(self, frame);
    frame_state state = asked ? asked->state : FRAME_LATE;
    slot *given = state == FRAME_READY ? asked : find_stand_in(self, frame);
    *result = given ? shared_retain(given->picture) : NULL;
    if (given) {
        given->shown = self->round;
        given->overdue = false;
    }
    return state;
}

size_t reel_listed_bytes(const reel *self, double horizon)
{
    size_t count = 0;
    ARRAY_EACH (each, self->slots)
        count += each->listed && each->claim <= horizon;
    return count * self->source->index->frame_bytes;
}

static const slot *next_listed(const reel *self, const slot *after)
{
    const slot *end = self->slots.items + self->slots.count;
    for (const slot *each = after ? after + 1 : self->slots.items; each < end; each++)
        if (each->listed)
            return each;
    return NULL;
}

/* Whether three frames look like fast play: about evenly spaced, and due in order. */
static bool in_stride(const slot *a, const slot *b, const slot *c)
{
    if (!a || !c)
        return false;
    int64_t first = b->frame - a->frame, second = c->frame - b->frame;
    return MAX(first, second) <= 2 * MIN(first, second) && (b->due - a->due) * (c->due - b->due) > 0;
}

/* Whether `b` and `c` are in one run, given the listed frames on either side of them, which may be null. */
static bool are_joined(const slot *a, const slot *b, const slot *c, const slot *d)
{
    bool last_of_fast_play = !a && !d && b->due != c->due;
    return c->frame - b->frame <= RUN_GAP_FRAMES || in_stride(a, b, c) || in_stride(b, c, d) || last_of_fast_play;
}

/* The first frame of what starts in three seconds is worth about as much as the third of what is playing. */
static void stake_claims(reel *self, const run *span)
{
    slot *low = reel_find(self, span->low), *high = reel_find(self, span->high);
    double start = INFINITY;
    for (const slot *each = low; each <= high; each++)
        start = each->listed ? MIN(start, each->due) : start;
    for (slot *each = low; each <= high; each++)
        each->claim = each->due - start + start * CLAIM_PER_SECOND;
}

/* Slow play lists only one or two frames. Otherwise it takes two falling steps, as a short loop's wrap makes one. */
static bool goes_backward(const reel *self, const run *span)
{
    const slot *first = reel_find(self, span->low);
    if (first->frame == span->high)
        return first->backward;
    const slot *second = next_listed(self, first);
    if (first->due <= second->due)
        return false;
    return second->frame == span->high ? second->frame == first->frame + 1
                                       : second->due > next_listed(self, second)->due;
}

static bool needs_stretches(const reel *self, const run *span)
{
    return !self->source->index->independent && (span->backward || is_swing(span->swing));
}

size_t reel_find_runs(reel *self)
{
    self->runs.count = 0;
    const slot *earlier = NULL, *before = NULL;
    for (const slot *each = next_listed(self, NULL), *after; each; earlier = before, before = each, each = after) {
        after = next_listed(self, each);
        if (!before || !are_joined(earlier, before, each, after))
            ARRAY_PUSH(self->runs, (run){.low = each->frame});
        ARRAY_LAST(self->runs).high = each->frame;
        if (is_swing(each->swing))
            ARRAY_LAST(self->runs).swing = each->swing;
    }
    size_t sharers = 0;
    ARRAY_EACH (each, self->runs) {
        stake_claims(self, each);
        each->backward = goes_backward(self, each);
        sharers += needs_stretches(self, each);
    }
    return sharers;
}

/* Backward play decodes a stretch of frames in one forward pass, and holds one and a half. There is no gain in one that
 * is longer than a group. The length is coarse so that it seldom changes. */
static int64_t stretch_frames(const reel *self, size_t spare_bytes)
{
    const media_index *index = self->source->index;
    size_t useful = (size_t)CLAMP(index->longest_group + 7, MIN_STRETCH_FRAMES, MAX_STRETCH_FRAMES);
    size_t frames = MIN(spare_bytes / index->frame_bytes * 2 / 5, useful);
    return (int64_t)(frames > 8 ? frames / 8 * 8 : frames);
}

static int64_t reach_of(int64_t stretch)
{
    return stretch + stretch / 2;
}

static int64_t stretch_start(const reel *self, int64_t frame, int64_t length)
{
    int64_t key = index_key_of(self->source->index, frame)->first_frame;
    return key + (frame - key) / length * length;
}

/* A run as it was listed, from which the frames around it get their times. */
typedef struct pace {
    int64_t frame; /* the last that is due */
    double due, interval;
} pace;

static pace pace_of(const reel *self, const run *span)
{
    const slot *low = reel_find(self, span->low), *high = reel_find(self, span->high);
    const slot *last = span->backward ? low : high;
    double interval =
        low == high ? SLOW_FRAME_SECONDS : fabs(high->due - low->due) / (double)(high->frame - low->frame);
    return (pace){last->frame, last->due, MAX(interval, MIN_FRAME_SECONDS)};
}

/* Its memory has been set aside, so it needs no claim. */
static slot *want_beside(reel *self, run *span, const pace *play, int64_t frame)
{
    slot *extra = want(self, frame, play->due + play->interval * (double)llabs(frame - play->frame));
    extra->claim = 0;
    span->low = MIN(span->low, frame);
    span->high = MAX(span->high, frame);
    return extra;
}

/* Wants each stretch from half a stretch before it is due. The first frame of the one after that has the decoder do its
 * run-up from the key meanwhile, which takes no memory, and wait there. */
static void extend_backward(reel *self, run *span, const pace *play, int64_t stretch)
{
    int64_t low = span->low, floor = MIN(span->swing.low, low);
    int64_t bottom = MAX(stretch_start(self, MAX(low - stretch / 2, 0), stretch), floor);
    for (int64_t frame = low - 1; frame >= bottom; frame--)
        want_beside(self, span, play, frame);
    for (int64_t frame = bottom - 1; frame >= MAX(low - reach_of(stretch), floor); frame--) {
        const slot *held = reel_find(self, frame);
        if (held && held->picture)
            want_beside(self, span, play, frame);
    }
    if (bottom > floor)
        want_beside(self, span, play, MAX(stretch_start(self, bottom - 1, stretch), floor))->parking = true;
}

/* Holds a reach of frames ahead of the play. That stops sliding at a turn, so what has just been played stays, and
 * covers the time that the decoder takes to change direction. */
static void extend(reel *self, run *span, int64_t stretch)
{
    pace play = pace_of(self, span);
    int64_t low = span->low, high = span->high, reach = reach_of(stretch);
    int64_t first = span->swing.low, last = MIN(span->swing.high, self->source->frame_count - 1);
    if (span->backward) {
        extend_backward(self, span, &play, stretch);
        for (int64_t frame = high + 1; frame <= MIN(first + reach, last); frame++)
            want_beside(self, span, &play, frame);
        return;
    }
    for (int64_t frame = high + 1; frame <= MIN(low + reach, last); frame++)
        want_beside(self, span, &play, frame);
    for (int64_t frame = low - 1; frame >= MAX(last - reach, first); frame--)
        want_beside(self, span, &play, frame);
}

static bool is_in_a_backward_run(const reel *self, int64_t frame)
{
    ARRAY_EACH (each, self->runs)
        if (each->backward && frame >= each->low && frame <= each->high)
            return true;
    return false;
}

void reel_tidy(reel *self, size_t spare_bytes, double horizon, bin *rubbish)
{
    int64_t stretch = stretch_frames(self, spare_bytes);
    ARRAY_EACH (each, self->runs)
        if (needs_stretches(self, each) && stretch > 0)
            extend(self, each, stretch);
    size_t kept = 0;
    ARRAY_EACH (each, self->slots) {
        each->backward = is_in_a_backward_run(self, each->frame);
        bool keep = was_just_shown(self, each) || (each->wanted && each->claim <= horizon);
        if (each->picture && !keep) {
            ARRAY_PUSH(rubbish->pictures, each->picture);
            each->picture = NULL;
            each->state = FRAME_LATE;
        }
        if (each->wanted || each->picture)
            self->slots.items[kept++] = *each;
    }
    self->slots.count = kept;
}

void reel_deliver(reel *self, decoded result, bool live, bin *rubbish)
{
    slot *target = reel_find(self, result.frame);
    bool wanted = target && target->wanted;
    if ((target && target->state == FRAME_READY) || (!wanted && !(live && result.picture))) {
        if (result.picture)
            ARRAY_PUSH(rubbish->pictures, result.picture);
        return;
    }
    if (!wanted) { /* too late, but better than the older picture that is standing in */
        ARRAY_EACH (each, self->slots)
            if (each->overdue)
                each->shown = 0;
        target = find_or_add(self, result.frame);
        target->overdue = true;
        target->shown = self->round;
    }
    target->picture = result.picture;
    target->state = result.picture ? FRAME_READY : FRAME_FAILED;
}
