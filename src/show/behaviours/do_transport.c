/* The actions that command a transport, which obeys at the start of the next tick. */
#include "behaviours/flow.h"

static double steer(const scrim_tick *now, scrim_entity entity, const steering *own, transport_verb verb)
{
    transport_command command = {verb, own->timeline, own->cue, own->frame, .unguarded = true};
    tick_do((const tick *)now, &(show_input){INPUT_TRANSPORT, .command = command});
    MODIFY(now->world, entity, busy)->steers = true;
    return 0;
}

#define STEERING(word, verb, table, text)                                                       \
    static double act_##word(const scrim_tick *now, scrim_entity entity, const void *component) \
    {                                                                                           \
        return steer(now, entity, component, verb);                                             \
    }                                                                                           \
    const scrim_component_desc do_##word##_desc =                                               \
        SCRIM_COMPONENT(steering, .name = "do." #word, SCRIM_FIELDS(table), ACTION(act_##word), .help = (text))

static const scrim_field plain_fields[] = {BEHAVIOUR_TIMELINE(steering)};

static const scrim_field seek_fields[] = {
    SCRIM_FIELD(steering, frame, BEHAVIOUR_FRAMES, .help = "Where to."),
    BEHAVIOUR_TIMELINE(steering),
};

static const scrim_field cue_fields[] = {
    SCRIM_FIELD(steering, cue, .target = "cue", .help = "The cue's entity."),
};

STEERING(go, VERB_GO, plain_fields, "Presses GO, whatever the timeline's guard.");
STEERING(play, VERB_PLAY, plain_fields, "Plays a timeline.");
STEERING(pause, VERB_PAUSE, plain_fields, "Pauses a timeline.");
STEERING(stop, VERB_STOP, plain_fields, "Stops a timeline.");
STEERING(seek, VERB_SEEK, seek_fields, "Moves a timeline to a frame.");
STEERING(cue, VERB_CUE, cue_fields, "Calls a cue, on the cue's own timeline.");
