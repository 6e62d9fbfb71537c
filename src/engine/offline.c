#include "engine/offline.h"

#include <math.h>

#include "show/schedule.h"
#include "show/shaders.h"

static bool loops(const scrim_world *world)
{
    return GET(world, show_root(world), timeline)->end == TIMELINE_LOOP;
}

/* The breaks at frames 1 to `last`. */
static int64_t count_breaks(const scrim_world *world, int64_t last)
{
    int64_t count = 0;
    scrim_entity line = show_root(world);
    for (mark each = {0}; (each = schedule_break_from(world, line, each.frame + 1)).entity.bits && each.frame <= last;)
        count++;
    return count;
}

static int64_t breaks_reached(const scrim_world *world, int64_t frame)
{
    if (!loops(world))
        return count_breaks(world, frame);
    int64_t duration = timeline_duration(world, show_root(world));
    return frame / duration * count_breaks(world, duration) + count_breaks(world, frame % duration);
}

int64_t offline_tick_count(const scrim_world *snapshot, const offline_desc *desc)
{
    wide_int breaks = breaks_reached(snapshot, desc->end) - breaks_reached(snapshot, desc->first);
    return (int64_t)MIN(desc->end - desc->first + desc->hold * breaks, INT64_MAX);
}

/* A render's way along the show's timeline. */
typedef struct walk {
    show_run *run;
    int64_t number; /* of its tick in a whole render, not counting holds */
    /* Which frame of a range that tick counts as. It goes on by one with each, and is never behind the timeline's own
     * frame, so wherever behaviours send the timeline, each tick belongs to one range. */
    int64_t reached;
    int64_t parked;
} walk;

static walk walk_from(show_run *run, int64_t frame)
{
    scrim_world *world = show_run_world(run);
    MODIFY(world, show_root(world), transport)->endless = true;
    const show_input start[] = {{.command.verb = VERB_PLAY}, {.command = {VERB_SEEK, .frame = frame}}};
    show_run_tick(run, start, COUNT_OF(start));
    return (walk){run, frame, frame};
}

static void walk_on(walk *self, int64_t hold)
{
    scrim_world *world = show_run_world(self->run);
    const bool holds = self->parked < hold && transport_is_before_break(world, show_root(world));
    const bool leaves = !holds && GET(world, show_root(world), transport)->state != TRANSPORT_PAUSED;
    show_run_tick(self->run, &(show_input){.command.verb = VERB_LEAVE}, leaves);
    self->parked = holds ? self->parked + 1 : 0;
    self->number += !holds;
    self->reached = MAX(self->reached + !holds, GET(world, show_root(world), transport)->frame);
}

/* By the numbers of ticks. */
typedef struct run_up {
    int64_t start, first_heard, first_drawn;
} run_up;

/* Plays up to the range without drawing. Gives the number of its first tick, and of the tick since which feedback has
 * been on without a gap. */
static int64_t rehearse(const scrim_world *snapshot, int64_t first, int64_t *feedback_from)
{
    show_run *trial = show_run_create(snapshot);
    walk way = walk_from(trial, 0);
    for (*feedback_from = 0;; walk_on(&way, 0)) {
        if (!shader_feedback_is_on(show_run_world(trial), show_run_scene(trial)))
            *feedback_from = way.number + 1;
        if (way.reached >= first)
            break;
    }
    show_run_destroy(trial);
    return way.number;
}

/* A seek gives all that follows from the timeline. What remembers more has to be played from the start, and is played
 * twice only if nothing else can tell where its drawing or its sound has to begin. */
static run_up plan_run_up(const scrim_world *snapshot, const offline_desc *desc)
{
    const int64_t near_ticks = (int64_t)ceil(rational_to_double(show_fps(snapshot)));
    const shader_needs needs = shader_needs_of(snapshot);
    const bool may_jump = desc->has_plugins || scrim_component_count(snapshot, COMPONENT(behaviour));
    if (!may_jump && !needs.feedback && !needs.sound)
        return (run_up){MAX(desc->first - near_ticks, 0), 0, INT64_MAX};

    int64_t first_tick = desc->first, feedback_from = desc->first + 1;
    if (desc->first > 0 && (needs.feedback || (may_jump && (needs.sound || desc->has_sound))))
        first_tick = rehearse(snapshot, desc->first, &feedback_from);
    return (run_up){0, first_tick - near_ticks, feedback_from - needs.sound * near_ticks};
}

static bool draw(presenter *drawing, view_picture *frame, scrim_status *status)
{
    return !frame->view.bits || presenter_draw(drawing, frame, 1, INT64_MAX, status) == DRAW_EXACT;
}

bool offline_render(const scrim_world *snapshot, const offline_desc *desc, scrim_status *status)
{
    if (desc->view.bits)
        inputs_warn_of_render(snapshot, &desc->drawing.log);
    if (desc->hold && breaks_reached(snapshot, desc->first))
        log_say(&desc->drawing.log, LOG_INFO, "the breaks up to frame %lld are not held, as after a seek",
                (long long)desc->first);
    presenter *drawing = presenter_create(snapshot, &desc->drawing);
    if (desc->view.bits)
        log_say(&desc->drawing.log, LOG_INFO, "rendering on %s", presenter_renderer_name(drawing));

    const run_up before = plan_run_up(snapshot, desc);
    walk way = walk_from(presenter_run(drawing), before.start);
    view_picture frame = {desc->view};
    bool good = true;
    for (; good && way.reached < desc->first; walk_on(&way, 0))
        good = (way.number < before.first_drawn || draw(drawing, &frame, status)) &&
               desc->pass(desc->context, way.run, way.number, way.number >= before.first_heard, status);
    for (; good && way.reached < desc->end; walk_on(&way, desc->hold))
        good = draw(drawing, &frame, status) && desc->take(desc->context, way.run, frame.shown, status);
    presenter_destroy(drawing);
    return good;
}
