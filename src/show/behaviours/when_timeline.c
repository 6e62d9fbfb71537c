/* The triggers that watch a transport. */
#include "behaviours/flow.h"

#include "behaviours/install.h"
#include "behaviours/when_frame.h"
#include "show/schedule.h"

/* What happened on any timeline on this tick, so that most ticks rule out most triggers at a glance. */
typedef struct events {
    bool parked, cued;
} events;

static bool crossed(const transport *state, int64_t frame)
{
    return state && state->crossed_from <= frame && frame < state->crossed_to;
}

static bool has_fired_a_cue(const scrim_world *run, scrim_entity line, const transport *state)
{
    if (!state || state->called.bits)
        return state != NULL;
    if (state->crossed_from >= state->crossed_to)
        return false;
    mark next = schedule_cue_from(run, line, state->crossed_from);
    return next.entity.bits && crossed(state, next.frame);
}

static events events_of(const scrim_tick *now)
{
    events all = {0};
    ARRAY_EACH (line, show_run_scene(((const tick *)now)->run)->timelines) {
        const transport *state = GET(now->world, *line, transport);
        all.parked |= state->just_parked;
        all.cued |= has_fired_a_cue(now->world, *line, state);
    }
    return all;
}

static const scrim_field when_frame_fields[] = {
    SCRIM_FIELD(when_frame, frame, BEHAVIOUR_FRAMES, .help = "The frame."),
    BEHAVIOUR_TIMELINE(when_frame),
};

const scrim_component_desc when_frame_desc =
    SCRIM_COMPONENT(when_frame, .name = "when.frame", SCRIM_FIELDS(when_frame_fields), TRIGGER,
                    .help = "Fires when a timeline plays a frame, or an early GO passes over it.");

static void fire_on_frame(void *run, const tree_entry *entry)
{
    const scrim_entity entity = {entry->value};
    behaviour_fire(run, entity, (tether){GET(run, entity, when_frame)->timeline});
}

static void watch_frames(scrim_query *watching, const scrim_tick *now)
{
    (void)watching;
    const tree *index = ecs_index(now->world, COMPONENT(when_frame));
    if (!index)
        return;
    ARRAY_EACH (line, show_run_scene(((const tick *)now)->run)->timelines) {
        const transport *state = GET(now->world, *line, transport);
        if (state->crossed_from < state->crossed_to)
            tree_visit(index, line->bits, state->crossed_from, state->crossed_to, fire_on_frame, now->world);
    }
}

SYSTEM(when_frame, watch_frames, {"when.frame"}, {"scrim.transport", SCRIM_ELSEWHERE}, SCRIM_FIRES);

typedef struct when_cue {
    scrim_entity cue, timeline;
} when_cue;

static const scrim_field when_cue_fields[] = {
    SCRIM_FIELD(when_cue, cue, .target = "cue", .help = "The cue's entity; null is any cue of `timeline`."),
    BEHAVIOUR_TIMELINE(when_cue),
};

const scrim_component_desc when_cue_desc =
    SCRIM_COMPONENT(when_cue, .name = "when.cue", SCRIM_FIELDS(when_cue_fields), TRIGGER,
                    .help = "Fires when a cue is called, or is reached by GO or by playing.");

static bool has_fired(const scrim_world *run, const transport *state, scrim_entity entity)
{
    const cue *wanted = GET(run, entity, cue);
    if (!wanted || !state)
        return false;
    /* Calling one of the cues that share a frame is a choice between them. */
    const cue *called = GET(run, state->called, cue);
    return called && called->frame == wanted->frame ? called == wanted : crossed(state, wanted->frame);
}

static void watch_cues(scrim_query *watching, const scrim_tick *now)
{
    if (!scrim_component_count(now->world, COMPONENT(when_cue)) || !events_of(now).cued)
        return;
    EACH_MATCH (watching) {
        const when_cue *own = MATCHED(0, when_cue);
        scrim_entity line =
            transport_command_timeline(now->world, &(transport_command){.timeline = own->timeline, .cue = own->cue});
        const transport *state = GET(now->world, line, transport);
        if (own->cue.bits ? has_fired(now->world, state, own->cue) : has_fired_a_cue(now->world, line, state))
            behaviour_fire(now->world, MATCHED_ENTITY, (tether){line});
    }
}

SYSTEM(when_cue, watch_cues, {"when.cue"}, {"scrim.transport", SCRIM_ELSEWHERE}, SCRIM_FIRES);

typedef struct when_parked {
    scrim_entity at, timeline;
} when_parked;

static const scrim_field when_parked_fields[] = {
    {.size = sizeof(scrim_field),
     .name = "break", /* which no member can be called */
     .offset = offsetof(when_parked, at),
     .bytes = sizeof(scrim_entity),
     .type = SCRIM_REFERENCE,
     .target = "break",
     .help = "The break; null is any break of `timeline`."},
    BEHAVIOUR_TIMELINE(when_parked),
};

const scrim_component_desc when_parked_desc =
    SCRIM_COMPONENT(when_parked, .name = "when.parked", SCRIM_FIELDS(when_parked_fields), TRIGGER,
                    .help = "Fires when playback reaches a break and parks. Its wait ends with the park.");

static void watch_parks(scrim_query *watching, const scrim_tick *now)
{
    if (!scrim_component_count(now->world, COMPONENT(when_parked)) || !events_of(now).parked)
        return;
    EACH_MATCH (watching) {
        const when_parked *own = MATCHED(0, when_parked);
        const section_break *wanted = GET(now->world, own->at, section_break);
        scrim_entity line = timeline_named(now->world, wanted ? wanted->timeline : own->timeline);
        const transport *state = GET(now->world, line, transport);
        if (state && state->just_parked && (wanted ? wanted->frame == state->frame + 1 : !own->at.bits))
            behaviour_fire(now->world, MATCHED_ENTITY, (tether){line, .parked = true});
    }
}

SYSTEM(when_parked, watch_parks, {"when.parked"}, {"scrim.transport", SCRIM_ELSEWHERE}, SCRIM_FIRES);
