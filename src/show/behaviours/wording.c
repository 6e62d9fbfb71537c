#include "behaviours/wording.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

#include "base/shared.h"
#include "base/text.h"

static const scrim_field as_text = {.size = sizeof as_text, .name = "", .bytes = sizeof(char *), .type = SCRIM_TEXT};
static const scrim_field as_number = {
    .size = sizeof as_number, .name = "", .bytes = sizeof(double), .type = SCRIM_DOUBLE, .min = -1e38, .max = 1e38};

/* Its text is a shared block. */
static bool read_argument(const char *json, bool for_trigger, message_argument *argument, const ecs_preparer *with)
{
    ecs_value value = {.real = *json == 'n' ? NAN : *json == 't'};
    if (*json == '[' || *json == '{' || (*json == 'n' && !for_trigger))
        return ecs_prepare_refuse(with, "arguments", "each must be a number or text, not %.60s", json);
    if (!strchr("ntf", *json) &&
        !with->read(with, "arguments", *json == '"' ? &as_text : &as_number, NULL, json, &value))
        return false;
    if (*json == '"')
        argument->text = value.text;
    else
        *argument =
            (message_argument){NULL, value.real, value.real == rint(value.real) && fabs(value.real) <= INT32_MAX};
    return true;
}

static bool apply_type(char type, message_argument *argument)
{
    bool fits = argument->text ? type == 's' : type == 'f' || (type == 'i' && argument->whole);
    argument->whole = type == 'i';
    return fits;
}

static bool apply_types(const char *types, message_argument *arguments, size_t count, const ecs_preparer *with)
{
    bool good = strlen(types) == count;
    for (size_t i = 0; good && i < count; i++)
        good = apply_type(types[i], &arguments[i]);
    if (!good)
        ecs_prepare_refuse(with, "types",
                           "must have a letter for each argument: f for a number, i for a whole one, s for text; "
                           "not \"%s\"",
                           types);
    return good;
}

const message *wording_osc(message like, const scrim_list *arguments, const char *types, bool for_trigger,
                           const ecs_preparer *with)
{
    if (!*like.address)
        return ecs_prepare_warn(with, "address", "none is given, so it does nothing");
    if (*like.address != '/' || strchr(like.address, ' '))
        return ecs_prepare_refuse(with, "address", "must begin with / and have no spaces, not \"%s\"", like.address);
    message_argument *read = memory_zeroed(arguments->count * sizeof *read);
    bool good = true;
    for (size_t i = 0; i < arguments->count; i++)
        good &= read_argument(((const char *const *)arguments->items)[i], for_trigger, &read[i], with);
    good = good && (!types || apply_types(types, read, arguments->count, with));
    like.arguments = read;
    like.argument_count = arguments->count;
    const message *made = good ? message_create(&like) : NULL;
    for (size_t i = 0; i < arguments->count; i++)
        shared_release(read[i].text);
    free(read);
    return made;
}

bool wording_hex(const char *text, byte_list *bytes, const ecs_preparer *with)
{
    for (const char *at = text; *(at += strspn(at, " ,\t\n")); at += 2) {
        at += at[0] == '0' && tolower((unsigned char)at[1]) == 'x' ? 2 : 0;
        if (!isxdigit((unsigned char)at[0]) || !isxdigit((unsigned char)at[1]))
            return ecs_prepare_refuse(with, "bytes", "must be pairs of hex digits such as \"F0 7F\", not \"%.60s\"",
                                      text);
        ARRAY_PUSH(*bytes, (uint8_t)strtol((char[]){at[0], at[1], 0}, NULL, 16));
    }
    return true;
}

int midi_choice_kind(midi_choice choice, int *number)
{
    *number = MAX(choice.note, MAX(choice.controller, choice.program));
    return choice.controller >= 0 ? MIDI_CONTROL : choice.program >= 0 ? MIDI_PROGRAM : MIDI_NOTE_ON;
}

const char *midi_choice_check(midi_choice choice, scrim_status *status)
{
    if ((choice.note >= 0) + (choice.controller >= 0) + (choice.program >= 0) <= 1)
        return NULL;
    status_set(status, "only one of note, controller and program may be given");
    return choice.program >= 0 ? "program" : "controller";
}
