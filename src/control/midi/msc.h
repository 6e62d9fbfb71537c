/* MIDI Show Control. */
#pragma once

#include "base/text.h"
#include "gate.h"
#include "show/control.h"

typedef enum midi_reading { MIDI_OTHER, MIDI_MALFORMED, MIDI_READ } midi_reading;

enum { MSC_LONGEST_MESSAGE = 128 };

typedef struct msc_command {
    int device, format, code;
    char cue[MSC_LONGEST_MESSAGE], list[MSC_LONGEST_MESSAGE]; /* digits and points; empty if not given */
} msc_command;

midi_reading msc_read(const uint8_t *bytes, size_t size, msc_command *command);
void msc_describe(const msc_command *command, text_buffer *text);

/* Adds to the gate's batch what the command means, if it is meant for a device with these settings. */
void msc_obey(const scrim_world *world, const msc *settings, const msc_command *command, gate *into);
