/* The way into the show. It marks inputs as from outside, counts what arrives, and lets only so much through for each
 * tick. Each protocol has its own allowance, and another for commands, so that a flood cannot crowd out a GO. */
#pragma once

#include <stdatomic.h>

#include "complaints.h"
#include "control/control.h"
#include "traffic/traffic.h"

typedef enum protocol {
    PROTOCOL_OSC,
    PROTOCOL_UDP,
    PROTOCOL_ARTNET,
    PROTOCOL_SACN,
    PROTOCOL_MIDI,
    PROTOCOL_LTC,
    PROTOCOL_COUNT,
} protocol;

extern const char *const protocol_names[PROTOCOL_COUNT];

enum { GATE_COMMANDS_PER_TICK = 256, GATE_OTHERS_PER_TICK = 1024 };

/* Any thread may add to these. */
typedef struct tally {
    atomic_llong received, malformed, dropped;
} tally;

/* Set `show` and the complaints' logger, and leave the rest zero. One thread adds and flushes. */
typedef struct gate {
    control_show show;
    complaints complaints;
    tally tallies[PROTOCOL_COUNT];
    atomic_size_t commands[PROTOCOL_COUNT], others[PROTOCOL_COUNT]; /* let through since the last tick */
    traffic seen;
    ARRAY(show_input) batch;
} gate;

void gate_finish(gate *self);

/* Both add to the batch, and take over what they are given. A message comes just after the inputs that it means. */
void gate_add(gate *self, show_input input);
void gate_hear(gate *self, const message *heard);
/* Counts a packet that cannot be read. */
void gate_reject(gate *self, protocol from, const uint8_t *bytes, size_t size);
/* Sends the whole batch to one tick, or drops it whole. */
void gate_flush(gate *self, protocol from);

/* Renews the allowances. For any thread. */
void gate_renew(gate *self);
