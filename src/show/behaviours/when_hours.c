/* `when.hours`. It compares the state that the clock gives with the last one, and never waits for an exact time, so a
 * boot, a suspend or a clock that is set cannot make it miss one. */
#include "behaviours/flow.h"

#include "base/shared.h"
#include "behaviours/edge.h"
#include "behaviours/hours.h"
#include "behaviours/install.h"
#include "show/schedule.h"

enum { WEEK_SECONDS = WEEK_MINUTES * 60, LONGEST_REPEAT_SECONDS = 3600 };

typedef enum hours_event { ON_OPENING, ON_CLOSING } hours_event;

typedef struct when_hours {
    const hours *prepared;
    const char *open;
    hours_event on;
} when_hours;

/* The entity `show` has this. */
typedef struct wall_clock {
    int64_t latest; /* in seconds of the week */
} wall_clock;

const scrim_component_desc wall_clock_desc = SCRIM_COMPONENT(wall_clock, .name = "scrim.wall_clock", .passing = true);

static const scrim_field when_hours_fields[] = {
    SCRIM_FIELD(when_hours, open, .help = "In local time, such as \"Mon-Fri 9am-5:30pm, Sat 22:00-02:00\"."),
    SCRIM_FIELD(when_hours, on, .choices = SCRIM_NAMES("opening", "closing"),
                .help = "When it fires. It also does when Scrim starts, if it is open or closed by then."),
};

const scrim_component_desc when_hours_desc =
    SCRIM_COMPONENT(when_hours, .name = "when.hours", SCRIM_FIELDS(when_hours_fields), TRIGGER,
                    .help = "Fires as weekly opening hours begin or end. Never in a render.");

const void *when_hours_prepare(const void *component, const ecs_preparer *with)
{
    const when_hours *own = component;
    hours read;
    scrim_status status;
    if (!hours_parse(own->open, &read, &status))
        return ecs_prepare_refuse(with, "open", "%s", status.message);
    if (!read.count)
        return ecs_prepare_warn(with, "open", "no hours are given, so it never fires");
    hours *made = shared_create(sizeof *made, NULL);
    *made = read;
    return made;
}

/* The hour that comes twice when daylight saving ends is lived once, so that nothing opens or closes a second time. */
static bool clock_has_moved_on(scrim_world *run, int64_t week_seconds)
{
    const wall_clock *known = GET(run, show_root(run), wall_clock);
    if (known && (known->latest - week_seconds + WEEK_SECONDS) % WEEK_SECONDS <= LONGEST_REPEAT_SECONDS)
        return false;
    ADD(run, show_root(run), wall_clock)->latest = week_seconds;
    return true;
}

static void watch_hours(scrim_query *watching, const scrim_tick *now)
{
    int64_t week_seconds = ((const tick *)now)->week_seconds % WEEK_SECONDS;
    if (week_seconds < 0 || !clock_has_moved_on(now->world, week_seconds))
        return;
    EACH_MATCH (watching) {
        const when_hours *own = MATCHED(0, when_hours);
        if (!own->prepared)
            continue;
        scrim_entity entity = MATCHED_ENTITY;
        bool open = hours_are_open(own->prepared, (int)(week_seconds / 60));
        if (edge_swap(now->world, entity, EDGE_HOURS, 1, open) != open && open == (own->on == ON_OPENING))
            behaviour_fire(now->world, entity, (tether){.loose = true});
    }
}

SYSTEM(when_hours, watch_hours, {"when.hours"}, SCRIM_FIRES);
