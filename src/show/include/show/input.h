/* What can be said to a running show. A tick reads a list of these. */
#pragma once

#include "ecs/places.h"
#include "show/message.h"
#include "show/transport.h"

typedef enum input_kind {
    INPUT_TRANSPORT,
    INPUT_SET,     /* a live override */
    INPUT_RELEASE, /* of the override at `entity` and `place` */
    INPUT_RELEASE_ALL,
    INPUT_PANIC,   /* `on`, or released */
    INPUT_ARM,     /* whether outside control is obeyed */
    INPUT_HELD,    /* gives the layer `entity` a `held` of `ticks`, to resume a show */
    INPUT_CONTROL, /* sends `value.real` to a `control` of the generator on `entity` */
    INPUT_BUTTON,  /* sends `on`, as 1 or 0, to the control called `button` of every generator that is on */
    INPUT_MESSAGE, /* has arrived from outside */
    INPUT_CLOCK,   /* the local time is now `ticks` seconds after Monday began. Only a live show is told */
    INPUT_TIME,    /* this tick is due at `ticks` nanoseconds of clock_now_ns(). Likewise */
} input_kind;

/* Plain data but for its shared text and message, which show_input_finish() releases. */
typedef struct show_input {
    input_kind kind;
    bool outside; /* it came from a desk, a sensor or a clock, not from the operator, so disarming silences it */
    transport_command command;
    scrim_entity entity;
    ecs_place place;
    ecs_value value;
    int64_t ticks; /* of a fade */
    bool on;
    bool at_once; /* panic does not fade, as when a show resumes in it */
    uint32_t control;
    const char *button; /* a constant */
    const message *heard;
} show_input;

void show_input_finish(show_input *input);
