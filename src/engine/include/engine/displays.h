/* The machine's displays, for whoever chooses among them. Any thread may ask. */
#pragma once

#include "engine/windows.h"

/* `displays`: each one's `connector`, `monitor`, `serial`, `area` on the desktop and `main`. `reason`: why there are
 * none. `outputs`: for each of the kind `display`, the `connector` that its name means, or the `problem` with it.
 * `shown` is null if the show runs without windows, and then `headless` is true. */
json_t *displays_report(windows *shown, const scrim_world *world);
