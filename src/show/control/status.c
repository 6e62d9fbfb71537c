/* Telling others over OSC where a timeline is. */
#include "control/rules.h"

#include <stdio.h>

#include "ecs/names.h"
#include "show/report.h"
#include "show/run.h"

/* Everything is said again this often, for a listener that has just started. */
#define REFRESH_SECONDS 2

static const scrim_field osc_status_fields[] = {
    SCRIM_FIELD(osc_status, host, .initial = "\"127.0.0.1\"", .help = "A name or an address."),
    SCRIM_FIELD(osc_status, port, .initial = "7402", .min = 1, .max = 65535, .help = "Its UDP port."),
    SCRIM_FIELD(osc_status, timeline, .target = "timeline", .help = "The one to tell of; null is the show's own."),
    SCRIM_FIELD(osc_status, interval, .initial = "0.1", .max = REFRESH_SECONDS, .unit = "seconds",
                .help = "Between reports of the frame and the countdown, while they change."),
};

const scrim_component_desc osc_status_desc =
    SCRIM_COMPONENT(osc_status, .name = "osc.status", SCRIM_FIELDS(osc_status_fields),
                    .needs = SCRIM_NAMES("scrim.status_told"), .help = "Sends a timeline's status by OSC.");

typedef struct status_told {
    timeline_report report;
    bool armed, panicking;
    int64_t next_refresh, next_progress; /* ticks */
} status_told;

const scrim_component_desc status_told_desc =
    SCRIM_COMPONENT(status_told, .name = "scrim.status_told", .passing = true);

static void say(const tick *now, const osc_status *to, const char *name, const message_argument *values, size_t count)
{
    char address[ECS_LONGEST_ID + 64];
    snprintf(address, sizeof address, "/scrim/%s%s%sstatus/%s", to->timeline.bits ? "timeline/" : "",
             ecs_name_of(now->public.world, to->timeline), to->timeline.bits ? "/" : "", name);
    ARRAY_PUSH(*now->sent, message_create(&(message){MESSAGE_OSC, .address = address, .arguments = values,
                                                     .argument_count = count, .host = to->host, .port = to->port}));
}

static void say_cue(const tick *now, const osc_status *to, const char *name, scrim_entity entity)
{
    const cue *known = GET(now->public.world, entity, cue);
    say(now, to, name, (message_argument[]){{known ? known->number : ""}, {known ? known->label : ""}}, 2);
}

static void say_whole(const tick *now, const osc_status *to, const char *name, int64_t number)
{
    say(now, to, name, &(message_argument){.number = (double)number, .whole = true}, 1);
}

static void tell(const tick *now, const osc_status *to, status_told *told)
{
    const scrim_world *world = now->public.world;
    timeline_report report;
    if (!timeline_report_of(world, timeline_named(world, to->timeline), &report))
        return;
    bool armed = show_run_is_armed(now->run), panicking = show_run_is_panicking(now->run);
    bool changed = report.state != told->report.state || report.cue.bits != told->report.cue.bits ||
                   report.next_cue.bits != told->report.next_cue.bits || armed != told->armed ||
                   panicking != told->panicking;
    if (changed || now->public.number >= told->next_refresh) {
        say(now, to, "state", &(message_argument){transport_state_names[report.state]}, 1);
        say_cue(now, to, "cue", report.cue);
        say_cue(now, to, "next", report.next_cue);
        say_whole(now, to, "armed", armed);
        say_whole(now, to, "panic", panicking);
        told->next_refresh = now->public.number + show_ticks_in(world, REFRESH_SECONDS);
    } else if (report.frame == told->report.frame || now->public.number < told->next_progress) {
        return;
    }
    say_whole(now, to, "frame", report.frame);
    say(now, to, "countdown", &(message_argument){.number = report.next_cue_seconds}, 1);
    *told = (status_told){report, armed, panicking, told->next_refresh,
                          now->public.number + show_ticks_in(world, to->interval)};
}

static void tell_all(scrim_query *listeners, const scrim_tick *now)
{
    for (scrim_run run; scrim_query_next(listeners, &run);)
        for (size_t i = 0; i < run.count; i++)
            tell((const tick *)now, (const osc_status *)run.arrays[0] + i, (status_told *)run.arrays[1] + i);
}

const scrim_system_desc osc_status_system = {
    sizeof(scrim_system_desc), "osc.status", {{"osc.status"}, {"scrim.status_told", SCRIM_WRITE}}, tell_all};
