/* A behaviour's life from its pulse to its end. A chain moves on by one link a tick, so no loop can hold up a frame. */
#include "behaviours/flow.h"

#include "base/shared.h"
#include "behaviours/install.h"
#include "ecs/names.h"
#include "show/schedule.h"

static const scrim_field behaviour_fields[] = {
    SCRIM_FIELD(behaviour, enabled, .initial = "true", .live = true, .help = "A disabled behaviour does not fire."),
    SCRIM_FIELD(behaviour, timeline, .target = "timeline",
                .help = "The timeline whose jumps cancel it and whose pause holds it. Null is that of its trigger."),
    SCRIM_FIELD(behaviour, independent, .help = "No timeline cancels or holds it."),
    SCRIM_FIELD(behaviour, label, .help = "A name for people."),
};

const scrim_component_desc behaviour_desc = SCRIM_COMPONENT(
    behaviour, .name = "behaviour", SCRIM_FIELDS(behaviour_fields), .help = "Comes with any trigger or action.");

const scrim_component_desc trigger_desc = {.size = sizeof trigger_desc,
                                           .name = "trigger",
                                           .is_interface = true,
                                           BEHAVIOUR_PART,
                                           .help = "What makes a behaviour fire."};
const scrim_component_desc action_desc = {.size = sizeof action_desc,
                                          .name = "action",
                                          .is_interface = true,
                                          BEHAVIOUR_PART,
                                          .help = "What a behaviour does."};

const scrim_component_desc pulse_desc = SCRIM_COMPONENT(pulse, .name = SCRIM_PULSE, .passing = true);
const scrim_component_desc busy_desc = SCRIM_COMPONENT(busy, .name = "scrim.busy", .passing = true);
const scrim_component_desc done_desc = SCRIM_COMPONENT(done, .name = "scrim.done", .passing = true);

/* ---- Firing ---- */

void behaviour_fire(scrim_world *run, scrim_entity entity, tether tie)
{
    pulse *added = GET(run, entity, behaviour) ? ADD(run, entity, pulse) : NULL;
    if (added)
        added->tie = tie;
}

void scrim_behaviour_fire(scrim_world *world, scrim_entity entity)
{
    /* In a world that is not a show's, the show's handles mean something else. */
    if (scrim_component_find(world, SCRIM_PULSE).id == COMPONENT_pulse)
        behaviour_fire(world, entity, (tether){0});
}

bool behaviour_is_enabled(const scrim_world *run, scrim_entity entity)
{
    behaviour now;
    return LIVE_READ(run, entity, behaviour, live_key_time(run, entity), &now) && now.enabled &&
           ecs_name_is_listed(run, entity);
}

static void admit(scrim_query *fired, const scrim_tick *now)
{
    EACH_MATCH (fired) {
        tether *tie = &MATCHED(0, pulse)->tie;
        const behaviour *own = MATCHED(1, behaviour);
        if (own->timeline.bits && (tie->loose || own->timeline.bits != timeline_named(now->world, tie->timeline).bits))
            *tie = (tether){own->timeline};
        tie->loose |= own->independent;
        if (!tie->tied)
            tether_tie(now->world, tie);
        if (!behaviour_is_enabled(now->world, MATCHED_ENTITY))
            scrim_remove(now->world, MATCHED_ENTITY, COMPONENT(pulse));
    }
}

SYSTEM(admit, admit, {SCRIM_PULSE, SCRIM_MODIFY}, {"behaviour"});

static void forget_pulses(scrim_query *fired, const scrim_tick *now)
{
    EACH_MATCH (fired)
        scrim_remove(now->world, MATCHED_ENTITY, COMPONENT(pulse));
}

SYSTEM(forget_pulse, forget_pulses, {SCRIM_PULSE, SCRIM_PREVIOUS});

/* ---- Acting ---- */

typedef struct act_count {
    scrim_entity entity;
    int64_t times;
} act_count;

typedef struct firing_lists {
    entity_list due;         /* room for putting the behaviours of one tick in order */
    ARRAY(act_count) counts; /* by entity index */
} firing_lists;

/* On the entity `show`. */
typedef struct firing {
    firing_lists *lists;
} firing;

static const scrim_field firing_fields[] = {ECS_SHARED_FIELD(firing, lists)};

const scrim_component_desc firing_desc =
    SCRIM_COMPONENT(firing, .name = "scrim.firing", SCRIM_FIELDS(firing_fields), .passing = true);

static void finish_lists(void *block)
{
    firing_lists *lists = block;
    ARRAY_FREE(lists->due);
    ARRAY_FREE(lists->counts);
}

static void count_act(firing_lists *lists, scrim_entity entity)
{
    ARRAY_RESERVE(lists->counts, (size_t)ecs_entity_index(entity) + 1);
    act_count *own = &lists->counts.items[ecs_entity_index(entity)];
    *own = (act_count){entity, own->entity.bits == entity.bits ? own->times + 1 : 1};
}

int64_t behaviour_times_acted(const scrim_world *run, scrim_entity entity)
{
    const firing *room = GET(run, show_root(run), firing);
    if (!room || ecs_entity_index(entity) >= room->lists->counts.capacity)
        return 0;
    const act_count *own = &room->lists->counts.items[ecs_entity_index(entity)];
    return own->entity.bits == entity.bits ? own->times : 0;
}

static void take_actions(tick now, scrim_entity entity)
{
    scrim_world *run = now.public.world;
    busy *working = ADD(run, entity, busy);
    *working = (busy){GET(run, entity, pulse)->tie};
    for (scrim_component each = {0}; (each = ecs_implementer(run, entity, COMPONENT(action), each)).id;) {
        const scrim_action *methods = scrim_component_methods(run, each, COMPONENT(action));
        if (!methods || methods->size < sizeof *methods || !methods->act)
            continue;
        now.public.context = methods->context;
        double seconds = methods->act(&now.public, entity, scrim_get(run, entity, each));
        working->seconds_left = MAX(seconds, working->seconds_left);
    }
}

/* By id, because handles depend on the order of a file's members, which must not matter. */
static void act(scrim_query *fired, const scrim_tick *now)
{
    firing *room = ADD(now->world, show_root(now->world), firing);
    if (!room->lists)
        room->lists = shared_create(sizeof *room->lists, finish_lists);
    firing_lists *lists = room->lists;
    entities_of_query(now->world, fired, &lists->due);
    entities_sort_by_id(now->world, &lists->due);
    ARRAY_EACH (each, lists->due) {
        count_act(lists, *each);
        take_actions(*(const tick *)now, *each);
    }
}

SYSTEM(act, act, {SCRIM_PULSE}, {"scrim.busy", SCRIM_WRITE | SCRIM_ELSEWHERE},
       {"scrim.spawns", SCRIM_MODIFY | SCRIM_ELSEWHERE});

/* ---- Finishing ---- */

/* What a behaviour did to its own timeline is no reason to cancel or hold what follows it. */
static void excuse_steering(const scrim_world *run, tether *tie)
{
    const transport *state = GET(run, tie->timeline, transport);
    if (!state)
        return;
    tie->parked &= state->steered.at_break;
    tie->epoch = state->steered.epoch;
    tie->began_paused = state->steered.paused;
}

static void finish(scrim_query *working, const scrim_tick *now)
{
    EACH_MATCH (working) {
        scrim_entity entity = MATCHED_ENTITY;
        busy *own = MODIFY(now->world, entity, busy);
        if (own->steers)
            excuse_steering(now->world, &own->tie);
        own->steers = false;
        own->seconds_left -= now->seconds;
        tether_state state = tether_follow(now->world, &own->tie);
        bool over = state == TETHER_RUNS && own->seconds_left < BEHAVIOUR_SLACK_SECONDS;
        if (over)
            ADD(now->world, entity, done)->tie = own->tie;
        if (over || state == TETHER_CUT)
            scrim_remove(now->world, entity, COMPONENT(busy));
    }
}

SYSTEM(finish, finish, {"scrim.busy", SCRIM_PREVIOUS}, {"scrim.done", SCRIM_WRITE | SCRIM_ELSEWHERE});

static void forget_done(scrim_query *finished, const scrim_tick *now)
{
    EACH_MATCH (finished)
        scrim_remove(now->world, MATCHED_ENTITY, COMPONENT(done));
}

SYSTEM(forget_done, forget_done, {"scrim.done", SCRIM_PREVIOUS});

static const scrim_field when_done_fields[] = {
    SCRIM_FIELD(when_done, behaviour, .target = "behaviour", .help = "The behaviour to follow, which may be this one."),
};

const scrim_component_desc when_done_desc =
    SCRIM_COMPONENT(when_done, .name = "when.done", SCRIM_FIELDS(when_done_fields), TRIGGER,
                    .help = "Fires when a behaviour has acted, and any fade of its has finished.");

static void follow_done(scrim_query *following, const scrim_tick *now)
{
    if (!scrim_component_count(now->world, COMPONENT(done)))
        return;
    EACH_MATCH (following) {
        const done *before = GET(now->world, MATCHED(0, when_done)->behaviour, done);
        if (before)
            behaviour_fire(now->world, MATCHED_ENTITY, before->tie);
    }
}

SYSTEM(when_done, follow_done, {"when.done"}, {"scrim.done", SCRIM_ELSEWHERE}, SCRIM_FIRES);
