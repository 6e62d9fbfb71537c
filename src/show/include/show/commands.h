/* The names by which HTTP, OSC and the C API command a show, so that all of them say the same things. */
#pragma once

#include "show/input.h"

/* Makes the input for a command, with names looked up in a snapshot:
 *
 *   play, pause, stop, go, back    seek FRAME    cue NUMBER    standby [NUMBER]
 *   panic, unpanic                 arm, disarm
 *
 * `argument` and `timeline_id` may be null. An unknown command is ECS_UNKNOWN. */
ecs_lookup command_input(const scrim_world *world, const char *name, const char *argument, const char *timeline_id,
                         show_input *input, scrim_status *status);

bool command_exists(const char *name);
bool command_takes_argument(const char *name);

/* The timeline with that id, or for null the show's own; zero if there is none. */
scrim_entity command_timeline(const scrim_world *world, const char *id, scrim_status *status);
