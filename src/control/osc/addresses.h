/* What the OSC addresses under /scrim mean. */
#pragma once

#include "show/input.h"

typedef enum osc_meaning {
    OSC_INPUT,
    OSC_NOTHING, /* a button's release, or another Scrim's status */
    OSC_UNKNOWN, /* none of Scrim's own addresses */
    OSC_REFUSED,
} osc_meaning;

/* Looks names up in a snapshot. The last two meanings come with a reason. */
osc_meaning osc_interpret(const scrim_world *world, const message *heard, show_input *input, scrim_status *status);
