/* Components that stand for users' shaders. Each is an array of shader_value, and its index (ecs/world.h) must be its
 * shader. */
#pragma once

#include <scrim/world.h>

/* Where they are, beside the show. */
#define ISF_FOLDER "effects"

#include "plan/shader.h"
#include "show/scene.h"

/* Makes the component a kind of effect if the shader has image inputs, and otherwise a source. */
void shader_describe(const shader *program, scrim_component_desc *desc);

/* What the shaders that entities have, on or not, need of whoever draws the show. */
typedef struct shader_needs {
    bool gl, sound;
    bool feedback; /* one has a persistent buffer */
} shader_needs;

shader_needs shader_needs_of(const scrim_world *world);
/* Whether a layer that is on has such a buffer, in its source or in an effect. */
bool shader_feedback_is_on(const scrim_world *world, const scene *now);
