/* Where a new joint or cable goes. Each is false unless what it is given stands on the stage. */
#pragma once

#include "show/stage.h"

/* On the stage, where two things meet, or midway across the gap between them. With no `other`, at the top of the one.
 */
bool attaching_joint(stage_state now, scrim_entity entity, scrim_entity other, float place[3]);

typedef struct hanging_line {
    vec3 point; /* in the entity's own frame */
    vec3 top;   /* on the stage, straight above that */
} hanging_line;

enum { ATTACHING_MOST_LINES = 4 };

/* Lines from whichever side is uppermost: 1 from its middle, 2 from its ends, or 4 from its corners. */
bool attaching_lines(stage_state now, scrim_entity entity, int count, hanging_line lines[ATTACHING_MOST_LINES]);
