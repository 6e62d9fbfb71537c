/* How much more memory this process can have, so that what cannot fit is refused before it is tried. */
#pragma once

#include <stdint.h>

#include "base/status.h"

/* False if that many more bytes would pass the machine's free memory and swap, or a limit on this process or its
 * control group. The message begins "it needs". A few megabytes always fit, and cost nothing to ask about; more reads
 * files. */
bool headroom_has(uint64_t bytes, scrim_status *status);

/* For a shortage that was not foreseen: says so, and ends the process with a status of 1. */
_Noreturn void headroom_exhausted(const char *what);
