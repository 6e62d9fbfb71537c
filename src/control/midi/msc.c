#include "midi/msc.h"

#include <string.h>

#include "base/text.h"
#include "show/schedule.h"

enum {
    GO = 0x01,
    STOP = 0x02,
    RESUME = 0x03,
    TIMED_GO = 0x04,
    LOAD = 0x05,
    ALL_OFF = 0x08,
    RESTORE = 0x09,
    RESET = 0x0A,
    GO_OFF = 0x0B,
    GO_JAM_CLOCK = 0x10,
    STANDBY_PLUS = 0x11,
    STANDBY_MINUS = 0x12,
    START_CLOCK = 0x15,
    STOP_CLOCK = 0x16,
    ZERO_CLOCK = 0x17,
    CHASE_ON = 0x19,
    CHASE_OFF = 0x1A,
};

enum { EVERYONE = 0x7F, BEFORE_FIRST_GROUP = 0x6F, DATA_AT = 6, TIME_BYTES = 5 };

/* Takes a number, and the zero that may end it, from the front of the data. */
static bool take_number(const uint8_t **at, const uint8_t *end, char *number)
{
    for (; *at < end && **at; ++*at) {
        if (!strchr("0123456789.", **at))
            return false;
        *number++ = (char)**at;
    }
    *at += *at < end;
    return true;
}

midi_reading msc_read(const uint8_t *bytes, size_t size, msc_command *command)
{
    if (size < 4 || bytes[0] != 0xF0 || bytes[1] != 0x7F || bytes[3] != 0x02)
        return MIDI_OTHER;
    if (size <= DATA_AT || size > MSC_LONGEST_MESSAGE || bytes[size - 1] != 0xF7)
        return MIDI_MALFORMED;
    *command = (msc_command){bytes[2], bytes[4], bytes[5]};
    int code = command->code;
    size_t skipped = code == TIMED_GO ? TIME_BYTES : 0;
    if (size <= DATA_AT + skipped)
        return MIDI_MALFORMED;
    const uint8_t *at = bytes + DATA_AT + skipped, *end = bytes + size - 1;
    bool has_cue = (code >= GO && code <= LOAD) || code == GO_OFF || code == GO_JAM_CLOCK;
    bool has_list = has_cue || (code >= STANDBY_PLUS && code <= ZERO_CLOCK) || code == CHASE_ON || code == CHASE_OFF;
    bool good =
        (!has_cue || take_number(&at, end, command->cue)) && (!has_list || take_number(&at, end, command->list));
    return good ? MIDI_READ : MIDI_MALFORMED;
}

void msc_describe(const msc_command *command, text_buffer *text)
{
    static const char *const names[CHASE_OFF + 1] = {
        [GO] = "GO",
        [STOP] = "STOP",
        [RESUME] = "RESUME",
        [TIMED_GO] = "TIMED_GO",
        [LOAD] = "LOAD",
        [ALL_OFF] = "ALL_OFF",
        [RESTORE] = "RESTORE",
        [RESET] = "RESET",
        [GO_OFF] = "GO_OFF",
        [GO_JAM_CLOCK] = "GO/JAM_CLOCK",
        [STANDBY_PLUS] = "STANDBY_+",
        [STANDBY_MINUS] = "STANDBY_-",
        [START_CLOCK] = "START_CLOCK",
        [STOP_CLOCK] = "STOP_CLOCK",
        [ZERO_CLOCK] = "ZERO_CLOCK",
        [CHASE_ON] = "MTC_CHASE_ON",
        [CHASE_OFF] = "MTC_CHASE_OFF",
    };
    if (command->code <= CHASE_OFF && names[command->code])
        text_add_format(text, "MSC %s", names[command->code]);
    else
        text_add_format(text, "MSC command %02X", (unsigned)command->code);
    text_add_format(text, "%s%s%s%s, device %d", *command->cue ? ", cue " : "", command->cue,
                    *command->list ? ", list " : "", command->list, command->device);
}

static bool is_addressed(const msc *settings, const msc_command *command)
{
    static const int families[] = {[MSC_VIDEO] = 3, [MSC_PROJECTION] = 4, [MSC_LIGHTING] = 0, [MSC_SOUND] = 1};
    bool device = settings->device < 0 || command->device == settings->device || command->device == EVERYONE ||
                  (settings->group && command->device == BEFORE_FIRST_GROUP + settings->group);
    bool format = settings->format == MSC_ANY || command->format == EVERYONE ||
                  command->format >> 4 == families[settings->format];
    return device && format && (!*settings->list || !*command->list || text_equal(settings->list, command->list));
}

/* Some desks pad their numbers, so that cue 1.5 comes as "001.500". */
static scrim_entity find_cue(const scrim_world *world, const char *given)
{
    char padded[MSC_LONGEST_MESSAGE], *number = memcpy(padded, given, sizeof padded);
    for (size_t size = strlen(number);; size--) {
        scrim_entity found = schedule_cue_numbered(world, number);
        if (found.bits)
            return found;
        if (number[0] == '0' && number[1] && number[1] != '.')
            number++;
        else if (strchr(number, '.') && strchr("0.", number[size - 1]))
            number[size - 1] = 0;
        else
            return found;
    }
}

static void add_verb(gate *into, transport_command command, transport_verb verb)
{
    command.verb = verb;
    gate_add(into, (show_input){INPUT_TRANSPORT, .command = command});
}

static void switch_chase(const scrim_world *world, scrim_entity line, bool on, gate *into)
{
    show_input input = {INPUT_SET, .entity = timeline_named(world, line), .value.flag = on};
    ecs_place_find(world, "chase/enabled", &input.place, NULL, NULL);
    gate_add(into, input);
}

void msc_obey(const scrim_world *world, const msc *settings, const msc_command *command, gate *into)
{
    if (!is_addressed(settings, command)) {
        traffic_explain(&into->seen, "it is for another device, format or cue list");
        return;
    }
    transport_command on = {.timeline = settings->timeline};
    if (*command->cue && !(on.cue = find_cue(world, command->cue)).bits) {
        complain(&into->complaints, "msc: there is no cue numbered \"%s\"", command->cue);
        traffic_explain(&into->seen, "there is no cue numbered \"%s\"", command->cue);
        return;
    }
    switch (command->code) {
    case GO:
    case TIMED_GO:
    case GO_JAM_CLOCK:
        add_verb(into, on, on.cue.bits ? VERB_CUE : VERB_GO);
        break;
    case STOP:
    case STOP_CLOCK:
        add_verb(into, on, VERB_PAUSE);
        break;
    case RESUME:
    case START_CLOCK:
        add_verb(into, on, VERB_PLAY);
        break;
    case LOAD:
        add_verb(into, on, VERB_STANDBY);
        break;
    case STANDBY_PLUS:
    case STANDBY_MINUS:
        add_verb(into, on, command->code == STANDBY_PLUS ? VERB_STANDBY_NEXT : VERB_STANDBY_PREVIOUS);
        break;
    case ALL_OFF:
    case RESTORE:
        gate_add(into, (show_input){INPUT_PANIC, .on = command->code == ALL_OFF});
        break;
    case GO_OFF:
        add_verb(into, on, VERB_STOP);
        break;
    case RESET:
        add_verb(into, on, VERB_STOP);
        add_verb(into, on, VERB_STANDBY);
        gate_add(into, (show_input){INPUT_RELEASE_ALL});
        gate_add(into, (show_input){INPUT_PANIC});
        break;
    case ZERO_CLOCK:
        add_verb(into, on, VERB_SEEK);
        break;
    case CHASE_ON:
    case CHASE_OFF:
        switch_chase(world, settings->timeline, command->code == CHASE_ON, into);
        break;
    default:
        complain(&into->complaints, "msc: command %02X means nothing to Scrim", (unsigned)command->code);
        traffic_explain(&into->seen, "that command means nothing to Scrim");
    }
}
