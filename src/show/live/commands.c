#include "show/commands.h"

#include "base/text.h"
#include "ecs/names.h"
#include "show/schedule.h"

typedef struct named_command {
    const char *name;
    show_input input;
    bool takes_argument;
} named_command;

static const named_command commands[] = {
    {"play", {.command.verb = VERB_PLAY}},     {"pause", {.command.verb = VERB_PAUSE}},
    {"stop", {.command.verb = VERB_STOP}},     {"go", {.command.verb = VERB_GO}},
    {"back", {.command.verb = VERB_BACK}},     {"seek", {.command.verb = VERB_SEEK}, true},
    {"cue", {.command.verb = VERB_CUE}, true}, {"standby", {.command.verb = VERB_STANDBY}, true},
    {"panic", {INPUT_PANIC, .on = true}},      {"unpanic", {INPUT_PANIC}},
    {"arm", {INPUT_ARM, .on = true}},          {"disarm", {INPUT_ARM}},
};

static const named_command *command_named(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (text_equal(commands[i].name, name))
            return &commands[i];
    return NULL;
}

bool command_exists(const char *name)
{
    return command_named(name) != NULL;
}

bool command_takes_argument(const char *name)
{
    return command_named(name) && command_named(name)->takes_argument;
}

scrim_entity command_timeline(const scrim_world *world, const char *id, scrim_status *status)
{
    scrim_entity line = id ? ecs_name_find(world, id) : show_root(world);
    if (GET(world, line, timeline))
        return line;
    status_set(status, "there is no timeline \"%s\"", id);
    return (scrim_entity){0};
}

static bool read_argument(const scrim_world *world, const char *argument, bool timeline_given,
                          transport_command *command, scrim_status *status)
{
    if (command->verb == VERB_SEEK)
        return (text_to_int(argument, &command->frame) && command->frame >= 0) ||
               status_fail(status, "seek needs a whole frame number of at least 0, not \"%s\"", argument);
    if (command->verb == VERB_STANDBY && !*argument)
        return true;
    command->cue = schedule_cue_numbered(world, argument);
    if (!command->cue.bits)
        return status_fail(status, "there is no cue numbered \"%s\"", argument);
    scrim_entity own = transport_command_timeline(world, command);
    if (!GET(world, own, timeline) || (timeline_given && own.bits != command->timeline.bits))
        return status_fail(status, "cue \"%s\" is on \"%s\", which is %s timeline", argument, ecs_name_of(world, own),
                           GET(world, own, timeline) ? "another" : "not a");
    return true;
}

ecs_lookup command_input(const scrim_world *world, const char *name, const char *argument, const char *timeline_id,
                         show_input *input, scrim_status *status)
{
    const named_command *known = command_named(name);
    if (!known || (argument && *argument && !known->takes_argument)) {
        status_set(status, known ? "%s takes no argument" : "there is no command \"%s\"", name);
        return ECS_UNKNOWN;
    }
    *input = known->input;
    input->command.timeline = command_timeline(world, timeline_id, status);
    bool good = input->command.timeline.bits &&
                (!known->takes_argument ||
                 read_argument(world, argument ? argument : "", timeline_id != NULL, &input->command, status));
    return good ? ECS_FOUND : ECS_REFUSED;
}
