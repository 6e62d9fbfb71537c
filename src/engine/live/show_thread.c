#include "live/show_thread.h"

#include "base/shared.h"
#include "show/output.h"
#include "show/schedule.h"

/* Before the clock starts nobody is watching, so the first picture may be waited for. */
static const int64_t preroll_ns = 2 * NS_PER_SECOND;

/* After a frame that was late, or left less than that part of its tick, the show is short of time for this long. */
static const int64_t strain_ns = NS_PER_SECOND / 2;
static const double least_spare_part = 0.1;

static int64_t now_ns(const show_thread *self)
{
    return self->clock.now_ns ? self->clock.now_ns(self->clock.context) : clock_now_ns();
}

static void sort_requests(show_thread *self, bool may_answer)
{
    for (request *each = inbox_take(&self->requests), *next; each; each = next) {
        next = each->next;
        if (each->view.bits) {
            ARRAY_PUSH(self->for_view, each);
        } else if (each->question && may_answer) {
            each->question(presenter_run(self->drawing), self->counts, each->context);
            inbox_end(&self->requests, each);
        } else {
            ARRAY_PUSH(self->for_tick, each);
        }
    }
}

static void take_snapshot(show_thread *self)
{
    const scrim_world *fresh = edit_thread_take_fresh(self->editor);
    if (!fresh)
        return;
    edit_thread_retire(self->editor, show_run_rebase(presenter_run(self->drawing), fresh));
    views_presented(fresh, &self->presented);
    pace_set_rate(&self->pacing, show_fps(fresh));
    shared_release(fresh);
    self->stirred_ns = clock_now_ns();
}

/* Runs a tick with what has been asked of it. */
static void run_tick(show_thread *self)
{
    show_run *run = presenter_run(self->drawing);
    self->inputs.count = 0;
    int64_t late_ns = self->pacing.ticks ? now_ns(self) - pace_due_ns(&self->pacing) : 0;
    ARRAY_PUSH(self->inputs, (show_input){INPUT_TIME, .ticks = clock_now_ns() - late_ns});
    ARRAY_EACH (each, self->for_tick)
        for (size_t i = 0; i < (*each)->input_count; i++)
            ARRAY_PUSH(self->inputs, (*each)->inputs[i]);
    if (self->for_tick.count)
        self->stirred_ns = clock_now_ns();
    show_run_tick(run, self->inputs.items, self->inputs.count);
    const scrim_world *world = show_run_world(run);
    edit_thread_note_playhead(self->editor, GET(world, show_root(world), transport)->frame);
}

static void announce_tick(show_thread *self)
{
    const show_run *run = presenter_run(self->drawing);
    ARRAY_EACH (listener, self->listeners)
        if (listener->ticked)
            listener->ticked(listener->context, run, pace_due_ns(&self->pacing));
    self->pacing.ticks++;
    ARRAY_EACH (each, self->for_tick) {
        if ((*each)->question)
            (*each)->question(run, self->counts, (*each)->context);
        inbox_end(&self->requests, *each);
    }
    self->for_tick.count = 0;
}

static bool is_view(const show_thread *self, const request *asked)
{
    int size[2];
    const scrim_world *world = show_run_world(presenter_run(self->drawing));
    return view_size(world, asked->view, size);
}

static bool must_wait(const show_thread *self, const request *asked)
{
    return clock_now_ns() < MIN(self->strained_until_ns, asked->rested_ns);
}

static bool needs_pixels(const show_thread *self, scrim_entity view)
{
    ARRAY_EACH (listener, self->listeners)
        if (listener->needs_pixels)
            return true;
    const output *sent = GET(show_run_world(presenter_run(self->drawing)), view, output);
    return sent && sent->kind == OUTPUT_STREAM;
}

/* Draws what is presented, and only composes what has been asked for. Returns whether it is stale. */
static bool draw(show_thread *self, int64_t deadline_ns)
{
    self->views.count = 0;
    ARRAY_EACH (view, self->presented)
        ARRAY_PUSH(self->views, (view_picture){*view, .in_place = !needs_pixels(self, *view)});
    ARRAY_EACH (each, self->for_view)
        if (((*each)->composed = is_view(self, *each) && !must_wait(self, *each)))
            ARRAY_PUSH(self->views, (view_picture){(*each)->view, .aside = true});
    return presenter_draw(self->drawing, self->views.items, self->views.count, deadline_ns, NULL) == DRAW_STALE;
}

/* Until the next tick is due. */
static int64_t spare_ns(const show_thread *self)
{
    return pace_due_ns(&self->pacing) - now_ns(self);
}

/* Just after a seek the right frame is a moment away, and is what an exact asker wants. */
static bool can_answer(const show_thread *self, const request *asked, bool stale)
{
    enum { FREE_NS = 200000 }; /* what only copying takes, which no reading back comes near */
    const bool has_time = asked->handover_ns < FREE_NS || spare_ns(self) > 2 * asked->handover_ns;
    return asked->composed && ((has_time && !(stale && asked->exact)) || clock_now_ns() >= asked->give_up_ns);
}

static void hand_over(show_thread *self, request *asked)
{
    const int64_t start_ns = clock_now_ns();
    presenter_shoot(self->drawing, asked->view, asked->shot);
    asked->handover_ns = MAX(clock_now_ns() - start_ns, asked->handover_ns / 2);
}

static void answer_views(show_thread *self, bool stale)
{
    size_t kept = 0;
    ARRAY_EACH (each, self->for_view) {
        if (can_answer(self, *each, stale)) {
            hand_over(self, *each);
        } else if (is_view(self, *each)) {
            self->for_view.items[kept++] = *each;
            continue;
        }
        inbox_end(&self->requests, *each);
    }
    self->for_view.count = kept;
}

static void present(show_thread *self, bool stale)
{
    ARRAY_EACH (listener, self->listeners)
        if (listener->drawn)
            listener->drawn(listener->context, presenter_run(self->drawing), self->views.items, self->presented.count,
                            stale);
    self->counts.presented++;
    const int64_t spare = spare_ns(self);
    self->counts.dropped += stale || spare < 0;
    /* A picture is often stale just after a seek or an edit, which is when it is most wanted. */
    const bool decoders_lag = stale && clock_now_ns() > self->stirred_ns + strain_ns;
    if (decoders_lag || (double)spare * rational_to_double(self->pacing.fps) < least_spare_part * NS_PER_SECOND)
        self->strained_until_ns = clock_now_ns() + strain_ns;
    answer_views(self, stale || presenter_aside_is_stale(self->drawing));
}

static void first_frame(show_thread *self)
{
    const scrim_world *world = show_run_world(presenter_run(self->drawing));
    views_presented(ecs_run_world_snapshot(world), &self->presented);
    self->pacing = (pace){show_fps(world)};
    sort_requests(self, false);
    take_snapshot(self);
    run_tick(self);
    bool stale = draw(self, clock_now_ns() + preroll_ns);
    self->pacing.origin_ns = now_ns(self);
    announce_tick(self);
    present(self, stale);
}

static void next_frame(show_thread *self)
{
    bool lapsed;
    int64_t behind = pace_catch_up(&self->pacing, now_ns(self), &lapsed);
    self->counts.dropped += behind + lapsed;
    if (behind)
        self->strained_until_ns = clock_now_ns() + strain_ns;
    take_snapshot(self);
    for (int64_t i = 0; i <= behind; i++) {
        run_tick(self);
        announce_tick(self);
    }
    present(self, draw(self, 0));
}

static void work(void *context)
{
    show_thread *self = context;
    first_frame(self);
    while (!atomic_load(&self->closing)) {
        int64_t wait_ns = spare_ns(self);
        if (wait_ns > 0)
            bell_wait_until(&self->requests.doorbell, clock_now_ns() + wait_ns);
        sort_requests(self, true);
        if (wait_ns <= 0)
            next_frame(self);
    }
}

void show_thread_start(show_thread *self)
{
    self->running = thread_start("scrim-show", THREAD_URGENT, work, self);
}

void show_thread_stop(show_thread *self)
{
    atomic_store(&self->closing, true);
    bell_ring(&self->requests.doorbell);
    thread_join(self->running);
    self->running = NULL;
    ARRAY_EACH (each, self->for_tick)
        inbox_end(&self->requests, *each);
    ARRAY_FREE(self->for_tick);
    ARRAY_FREE(self->for_view);
    ARRAY_FREE(self->presented);
    ARRAY_FREE(self->inputs);
    ARRAY_FREE(self->views);
}
