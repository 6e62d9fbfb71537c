/* A live show's ties to the equipment around it: OSC, MIDI, DMX and timecode coming in, and OSC, UDP, MIDI and PJLink
 * going out. It opens what the latest snapshot asks for, and works on threads of its own. */
#pragma once

#include <jansson.h>

#include "base/log.h"
#include "show/input.h"

typedef struct control control;

/* The running show. Both are called on other threads. */
typedef struct control_show {
    const scrim_world *(*snapshot)(void *context); /* the latest, retained */
    /* Takes over the inputs, which must all reach the same tick. False if it had no room for them. */
    bool (*send)(void *context, show_input *inputs, size_t count);
    void *context;
} control_show;

typedef struct control_desc {
    const char *listen;   /* the address that ports are opened on; null is 127.0.0.1 */
    int osc_port;         /* 0 for none */
    bool osc_port_needed; /* it is an error if that port is taken, and not a warning */
    control_show show;
    logger log;
} control_desc;

control *control_create(const control_desc *desc, scrim_status *status);
void control_destroy(control *self); /* accepts null */

/* For the show thread, after each tick: takes what the tick sent, and lets more inputs in. It neither waits nor
 * allocates. */
void control_ticked(control *self, const message_list *sent);

/* For any thread: a new object with the counts `received`, `malformed` and `dropped` of each protocol, and under `out`
 * the counts `sent` and `failed`. */
json_t *control_status(const control *self);

/* For any thread: a new object with the `messages` that came after the one numbered `after`, the `cursor` to pass next,
 * and how many were `missed` in between. With -1 it only gives the cursor. Messages are kept for a few seconds from
 * each call, and not otherwise; `learning` also has every MIDI input opened for that long.
 *
 * A message has `number`, `age` in seconds, `protocol`, `sender`, `text`, `outcome` (obeyed, ignored, disarmed, dropped
 * or malformed), `why`, and a `trigger` that it would fire, if there can be one. */
json_t *control_traffic(control *self, int64_t after, bool learning);

/* For any thread that can wait for the devices: a new object with `osc_port`, `midi_inputs` and `midi_outputs`. */
json_t *control_ports(control *self);
