/* One MIDI input or output of ALSA's or JACK's, through RtMidi. All but sending needs devices_lock(). */
#pragma once

#include "gate.h"
#include "mailbox.h"

typedef enum midi_system { MIDI_ALSA, MIDI_JACK, MIDI_SYSTEM_COUNT } midi_system;

typedef struct midi_port midi_port;

/* A port that leads nowhere yet, or null if that system is not running. An input posts its messages, and the timecode
 * in them, to `heard`; an output has none. */
midi_port *midi_port_create(midi_system system, mailbox *heard, tally *counts);
void midi_port_destroy(midi_port *self); /* accepts null */

typedef ARRAY(char *) name_list;

/* Appends the names of others' ports that it could be connected to, each to free(). */
void midi_port_list(const midi_port *self, name_list *names);
void name_list_finish(name_list *names);

bool midi_port_connect(midi_port *self, const char *name);
const char *midi_port_name(const midi_port *self);
/* False once JACK has gone, or has lost the connection, as when the program at the other end was started again. */
bool midi_port_is_sound(const midi_port *self);

bool midi_port_send(midi_port *self, const uint8_t *bytes, size_t size);
