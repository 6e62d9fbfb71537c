/* What holds a pulse back for a time: `cooldown` and `wait`. */
#include "behaviours/flow.h"

#include "behaviours/install.h"

typedef struct cooldown {
    double seconds;
} cooldown;

typedef struct cooling {
    int64_t since; /* the tick on which a pulse last got through */
} cooling;

static const scrim_field cooldown_fields[] = {
    SCRIM_FIELD(cooldown, seconds, .initial = "1", BEHAVIOUR_SECONDS,
                .help = "From the last trigger that got through."),
};

const scrim_component_desc cooldown_desc =
    SCRIM_COMPONENT(cooldown, .name = "cooldown", SCRIM_FIELDS(cooldown_fields), BEHAVIOUR_PART,
                    .help = "Ignores a behaviour's triggers for a while after each.");
const scrim_component_desc cooling_desc = SCRIM_COMPONENT(cooling, .name = "scrim.cooling", .passing = true);

static bool has_passed(double seconds, double wanted)
{
    return seconds > wanted - BEHAVIOUR_SLACK_SECONDS;
}

static void cool(scrim_query *fired, const scrim_tick *now)
{
    EACH_MATCH (fired) {
        scrim_entity entity = MATCHED_ENTITY;
        const cooling *last = GET(now->world, entity, cooling);
        if (!last || has_passed((double)(now->number - last->since) * now->seconds, MATCHED(1, cooldown)->seconds))
            ADD(now->world, entity, cooling)->since = now->number;
        else
            scrim_remove(now->world, entity, COMPONENT(pulse));
    }
}

SYSTEM(cooldown, cool, {SCRIM_PULSE, SCRIM_MODIFY}, {"cooldown"}, {"scrim.cooling", SCRIM_MODIFY | SCRIM_ELSEWHERE});

typedef enum delay_again { AGAIN_IGNORE, AGAIN_RESTART } delay_again;

typedef struct delay {
    double seconds;
    delay_again again;
} delay;

/* A pulse that is waiting. */
typedef struct timer {
    tether tie;
    double seconds; /* so far */
} timer;

static const scrim_field delay_fields[] = {
    SCRIM_FIELD(delay, seconds, BEHAVIOUR_SECONDS, .help = "Rounded up to whole frames."),
    SCRIM_FIELD(delay, again, .choices = SCRIM_NAMES("ignore", "restart"),
                .help = "What another trigger does while it waits."),
};

const scrim_component_desc delay_desc =
    SCRIM_COMPONENT(delay, .name = "wait", SCRIM_FIELDS(delay_fields), BEHAVIOUR_PART,
                    .help = "Puts time between a behaviour's trigger and its actions.");
const scrim_component_desc timer_desc = SCRIM_COMPONENT(timer, .name = "scrim.timer", .passing = true);

bool behaviour_is_waiting(const scrim_world *run, scrim_entity entity, double *seconds_left)
{
    const timer *running = GET(run, entity, timer);
    const delay *asked = GET(run, entity, delay);
    *seconds_left = running && asked ? MAX(asked->seconds - running->seconds, 0) : 0;
    return running && asked;
}

static void advance_timers(scrim_query *waiting, const scrim_tick *now)
{
    EACH_MATCH (waiting) {
        timer *own = MATCHED(0, timer);
        tether_state state = run.arrays[1] ? tether_follow(now->world, &own->tie) : TETHER_CUT;
        if (state == TETHER_RUNS)
            own->seconds += now->seconds;
        else if (state == TETHER_CUT)
            scrim_remove(now->world, MATCHED_ENTITY, COMPONENT(timer));
    }
}

SYSTEM(timer, advance_timers, {"scrim.timer", SCRIM_WRITE}, {"wait", SCRIM_OPTIONAL});

static void begin_waits(scrim_query *fired, const scrim_tick *now)
{
    EACH_MATCH (fired) {
        scrim_entity entity = MATCHED_ENTITY;
        tether *tie = &MATCHED(0, pulse)->tie, begun = *tie;
        const delay *asked = MATCHED(1, delay);
        const timer *running = GET(now->world, entity, timer);
        bool due = running && has_passed(running->seconds, asked->seconds);
        if (due) /* the old wait ends as the new one begins, and so takes over the pulse */
            *tie = running->tie;
        else
            scrim_remove(now->world, entity, COMPONENT(pulse));
        if (!running || due || asked->again == AGAIN_RESTART)
            *ADD(now->world, entity, timer) = (timer){begun};
    }
}

SYSTEM(wait_begin, begin_waits, {SCRIM_PULSE, SCRIM_MODIFY}, {"wait"}, {"scrim.timer", SCRIM_MODIFY | SCRIM_ELSEWHERE});

static void end_waits(scrim_query *waiting, const scrim_tick *now)
{
    EACH_MATCH (waiting) {
        const timer *own = MATCHED(0, timer);
        if (!has_passed(own->seconds, MATCHED(1, delay)->seconds))
            continue;
        scrim_entity entity = MATCHED_ENTITY;
        if (behaviour_is_enabled(now->world, entity))
            behaviour_fire(now->world, entity, own->tie);
        scrim_remove(now->world, entity, COMPONENT(timer));
    }
}

SYSTEM(wait_end, end_waits, {"scrim.timer"}, {"wait"}, {SCRIM_PULSE, SCRIM_MODIFY | SCRIM_ELSEWHERE});
