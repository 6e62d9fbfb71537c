/* Which of a reel's decoders does what next. */
#include "video/reel.h"

#define MAX_LANES 16
#define IDLE_NS (2 * NS_PER_SECOND)
#define CHASE_FRAMES 16 /* a goal that moves further than this has jumped, rather than slipped */

static bool is_missing(const slot *each, double horizon)
{
    return each->wanted && each->state == FRAME_LATE && each->claim <= horizon;
}

static bool holds(const run *span, int64_t frame)
{
    return frame >= span->low && frame <= span->high;
}

static bool has_a_run(const reel *self, const lane *each)
{
    ARRAY_EACH (span, self->runs)
        if (holds(span, each->goal))
            return true;
    return false;
}

size_t reel_busy_lanes(const reel *self)
{
    size_t count = 0;
    ARRAY_EACH (each, self->lanes)
        count += (*each)->busy;
    return count;
}

static bool is_being_decoded(const reel *self, int64_t frame)
{
    ARRAY_EACH (each, self->lanes)
        if ((*each)->busy && (*each)->goal == frame)
            return true;
    return false;
}

/* Where frames do not depend on each other, any decoder will do and several can work at once. */
static bool offer_independent(reel *self, double horizon, size_t threads, job *offer)
{
    const slot *soonest = NULL;
    ARRAY_EACH (each, self->slots)
        if (is_missing(each, horizon) && (!soonest || each->due < soonest->due) && !is_being_decoded(self, each->frame))
            soonest = each;
    if (!soonest)
        return false;
    *offer = (job){self, NULL, soonest->frame, soonest->frame, soonest->due};
    ARRAY_EACH (each, self->lanes)
        if (!(*each)->busy && !offer->lane)
            offer->lane = *each;
    return offer->lane || self->lanes.count < threads;
}

/* How unsuited a lane is to a run's next frame. From COST_TAKEN up, a new lane is better. */
#define COST_RESTART (INT64_C(1) << 40)
#define COST_TAKEN (INT64_C(1) << 41)

static int64_t lane_cost(const reel *self, const lane *each, const run *span)
{
    int64_t distance = span->soonest->frame - each->next;
    bool own = holds(span, each->goal), spare = !has_a_run(self, each);
    if (distance >= 0 && (own || spare))
        return distance;
    if (own && span->backward)
        return COST_RESTART;
    return spare ? COST_RESTART + 1 : COST_TAKEN;
}

/* False if the run has to wait. */
static bool choose_lane(reel *self, const run *span, lane **chosen)
{
    int64_t least = self->lanes.count < MAX_LANES ? COST_TAKEN : INT64_MAX;
    *chosen = NULL;
    ARRAY_EACH (each, self->lanes) {
        int64_t cost = lane_cost(self, *each, span);
        if (!(*each)->offered && cost < least) {
            least = cost;
            *chosen = *each;
        }
    }
    if (!*chosen)
        return self->lanes.count < MAX_LANES;
    (*chosen)->offered = true;
    return !(*chosen)->busy;
}

/* The lowest missing frame of the run that the lane passes on its way to the soonest. */
static int64_t first_on_the_way(const reel *self, const run *span, const lane *chosen, double horizon)
{
    int64_t goal = span->soonest->frame, from = MAX(index_key_of(self->source->index, goal)->first_frame, span->low);
    if (chosen && chosen->next <= goal && (!span->backward || holds(span, chosen->goal)))
        from = MAX(from, chosen->next);
    for (const slot *each = self->slots.items; each < span->soonest; each++)
        if (each->frame >= from && !each->parking && is_missing(each, horizon))
            return each->frame;
    return goal;
}

static void find_soonest_of_runs(reel *self, double horizon)
{
    ARRAY_EACH (span, self->runs) {
        span->soonest = NULL;
        ARRAY_EACH (each, self->slots)
            if (holds(span, each->frame) && is_missing(each, horizon) &&
                (!span->soonest || each->due < span->soonest->due))
                span->soonest = each;
    }
}

static run *most_urgent_run(const reel *self)
{
    run *best = NULL;
    ARRAY_EACH (span, self->runs)
        if (span->soonest && (!best || span->soonest->due < best->soonest->due))
            best = span;
    return best;
}

static int64_t last_used(const lane *each)
{
    return each ? each->used_ns : 0;
}

bool reel_offer(reel *self, double horizon, size_t threads, bool longest_waiting, job *offer)
{
    if (self->source->index->independent)
        return offer_independent(self, horizon, threads, offer);
    find_soonest_of_runs(self, horizon);
    ARRAY_EACH (each, self->lanes)
        (*each)->offered = false;
    /* Runs choose in order of urgency, so that none takes the lane that a more urgent one needs. */
    bool found = false;
    for (run *span; (span = most_urgent_run(self)); span->soonest = NULL) {
        lane *chosen;
        if (choose_lane(self, span, &chosen) &&
            (!found || (longest_waiting && last_used(chosen) < last_used(offer->lane)))) {
            *offer = (job){self, chosen, first_on_the_way(self, span, chosen, horizon), span->soonest->frame,
                           span->soonest->due};
            found = true;
        }
    }
    return found;
}

void job_begin(job *work, bool live)
{
    if (!work->lane) {
        work->lane = NEW(lane);
        work->lane->goal = NO_FRAME;
        ARRAY_PUSH(work->reel->lanes, work->lane);
    }
    lane *self = work->lane;
    bool chasing =
        live && self->goal >= self->next && work->frame >= self->next && work->frame - self->next <= CHASE_FRAMES;
    if (!chasing)
        self->first_useful = work->frame;
    self->next = work->frame;
    self->goal = work->goal;
    self->busy = true;
    self->used_ns = clock_now_ns();
}

void job_end(const job *work, int64_t frame_given)
{
    lane *self = work->lane;
    self->next = MAX(self->next, frame_given + 1);
    self->busy = false;
    self->used_ns = clock_now_ns();
}

int64_t reel_close_idle_lanes(reel *self, int64_t now_ns, bin *rubbish)
{
    int64_t again_ns = INT64_MAX;
    for (size_t i = self->lanes.count; i-- > 0;) {
        lane *each = self->lanes.items[i];
        bool done = self->source->kind == ASSET_STILL && each->next > 0;
        if (each->busy || (!done && !self->source->index->independent && has_a_run(self, each)))
            continue;
        if (done || now_ns >= each->used_ns + IDLE_NS) {
            ARRAY_PUSH(rubbish->lanes, each);
            ARRAY_SWAP_REMOVE(self->lanes, i);
        } else {
            again_ns = MIN(again_ns, each->used_ns + IDLE_NS);
        }
    }
    return again_ns;
}
