/* What a shader's pass keeps from one drawing to the next: its images, and where it is in time. */
#pragma once

#include "gl/passes.h"
#include "plan/shader.h"

/* Every pointer is null or holds a reference. The images have y up. */
typedef struct shader_slot {
    gl_image *now;          /* what the shader reads */
    gl_image *before;       /* of a persistent buffer: what the last tick left */
    const picture *copy_of; /* of an input */
} shader_slot;

typedef struct shader_state {
    const shader *source; /* holds a reference */
    shader_slot slots[SHADER_MOST_IMAGES];
    shader_clock clock;
    int64_t steps;                     /* ticks that were drawn before this one, since it began afresh */
    int64_t began[SHADER_MOST_VALUES]; /* for an event that is on, the tick on which it came on, plus 1 */
    bool too_large;                    /* which has been reported */
} shader_state;

/* Brings the pass's state to its tick, with each persistent buffer as the tick before left it. So drawing a tick again,
 * as when a value is changed in a pause, takes no further step. */
shader_state *shader_state_begin(const gl_pass *job);
/* Lets go of the buffers that are not persistent. */
void shader_state_end(shader_state *self);

/* Puts a reference in a slot, in place of the one that is there. */
void shader_slot_put(gl_image **slot, gl_image *image);

static inline const shader_value *shader_values_of(const recipe *what)
{
    return (const shader_value *)(what->details.items + sizeof(shader_clock));
}
