/* How many pixels a show may have, and whether this machine has the memory for them. */
#pragma once

#include "doc/document.h"

enum { PIXELS_MOST_MILLIONS = 4000 }; /* of all screens, projectors and outputs */

void pixels_limit_total(document *doc);
/* For a show that is to be played: refuses a file or an edit whose outputs would not fit in memory. */
void pixels_limit_to_memory(document *doc);
/* Whether there is the memory to draw one view. */
bool pixels_view_fits(const scrim_world *world, scrim_entity view, scrim_status *status);
