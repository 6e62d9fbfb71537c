/* A thread that keeps the MIDI ports that a show wants connected, as they come and go, and sends on them. */
#pragma once

#include "gate.h"
#include "mailbox.h"
#include "net/outbox.h"

typedef struct midi_patch midi_patch;

/* It uses only those parts of the gate and of the outbox that any thread may. Null, with errno set, if it cannot. */
midi_patch *midi_patch_start(gate *into, mailbox *heard, outbox *totals);
void midi_patch_stop(midi_patch *self); /* accepts null */

/* To the first output whose name has the message's `host` in it. */
void midi_patch_post(midi_patch *self, const message *sent);
