#include "engine/offline.h"

#include "show/schedule.h"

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

static bool give_tick(presenter *drawing, const offline_desc *desc, scrim_status *status)
{
    view_picture frame = {desc->view};
    if (desc->view.bits && presenter_draw(drawing, &frame, 1, INT64_MAX, status) != DRAW_EXACT)
        return false;
    return desc->take(desc->context, presenter_run(drawing), frame.shown, status);
}

bool offline_render(const scrim_world *snapshot, const offline_desc *desc, scrim_status *status)
{
    if (desc->view.bits)
        inputs_warn_of_render(snapshot, &desc->drawing.log);
    presenter *drawing = presenter_create(snapshot, &desc->drawing);
    if (desc->view.bits)
        log_say(&desc->drawing.log, LOG_INFO, "rendering on %s", presenter_renderer_name(drawing));
    show_run *run = presenter_run(drawing);
    scrim_world *world = show_run_world(run);
    scrim_entity line = show_root(world);
    MODIFY(world, line, transport)->endless = true;

    const show_input start[] = {{.command.verb = VERB_PLAY}, {.command = {VERB_SEEK, .frame = desc->first}}};
    show_run_tick(run, start, COUNT_OF(start));
    bool good = give_tick(drawing, desc, status);
    for (int64_t played = 1, parked = 0; good;) {
        bool holds = parked < desc->hold && transport_is_before_break(world, line);
        parked = holds ? parked + 1 : 0;
        if (!holds && played++ == desc->end - desc->first)
            break;
        bool leaves = !holds && GET(world, line, transport)->state != TRANSPORT_PAUSED;
        show_run_tick(run, &(show_input){.command.verb = VERB_LEAVE}, leaves);
        if (GET(world, line, transport)->frame >= desc->end)
            break; /* a behaviour got there sooner */
        good = give_tick(drawing, desc, status);
    }
    presenter_destroy(drawing);
    return good;
}
