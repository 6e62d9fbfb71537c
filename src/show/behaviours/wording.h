/* How the fields that triggers and actions have in common become the parts of a message. */
#pragma once

#include "ecs/prepare.h"
#include "show/message.h"

/* From the fields `address`, `arguments` (a list of JSON) and `types`, which may be null. The message is otherwise
 * `like`. An argument that is null, which only a trigger may have, has a number that is not one. */
const message *wording_osc(message like, const scrim_list *arguments, const char *types, bool for_trigger,
                           const ecs_preparer *with);

typedef ARRAY(uint8_t) byte_list;

/* Appends the bytes of the field `bytes`, which is text such as "F0 7F". Complains if it is not. */
bool wording_hex(const char *text, byte_list *bytes, const ecs_preparer *with);

enum { MIDI_NOTE_ON = 0x90, MIDI_CONTROL = 0xB0, MIDI_PROGRAM = 0xC0, MIDI_MOST = 127 };

/* The fields `note`, `controller` and `program`, of which all but one are left out, and so -1. */
typedef struct midi_choice {
    int32_t note, controller, program;
} midi_choice;

/* The kind of message that was chosen, and its first data byte. With none chosen, it is the note -1. */
int midi_choice_kind(midi_choice choice, int *number);
/* As a component's `check`. */
const char *midi_choice_check(midi_choice choice, scrim_status *status);

#define MIDI_CHOICE(own) ((midi_choice){(own)->note, (own)->controller, (own)->program})
#define MIDI_CHOICE_FIELDS(owner)                                                                                \
    SCRIM_FIELD(owner, note, .optional = true, .max = MIDI_MOST, .help = "A note; 60 is middle C."),             \
        SCRIM_FIELD(owner, controller, .optional = true, .max = MIDI_MOST, .help = "Or a controller's number."), \
        SCRIM_FIELD(owner, program, .optional = true, .max = MIDI_MOST, .help = "Or a program, counted from 0.")
