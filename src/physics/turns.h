/* ODE keeps a random seed, the caches of its mesh colliders and its error handlers in globals. So whoever calls it
 * takes a turn, and no simulation can tell that there are others. */
#pragma once

#include "base/status.h"

/* Runs `work` alone, with that seed. If ODE gives up, `work` is left where it was, the status has ODE's words, and the
 * objects that it was using must never be touched again. */
bool ode_take_turn(void (*work)(void *context), void *context, unsigned long seed, scrim_status *status);
