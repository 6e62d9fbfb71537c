/* Layers whose picture is drawn by a component's own functions: see <scrim/generator.h>. */
#pragma once

#include "show/input.h"

/* Refuses, by name, a component that implements `generator` with a table that cannot work. */
bool generators_check(const scrim_world *world, scrim_status *status);

/* Whether any of the show's generators, on or not, has a control of that name. */
bool generators_have_control(const scrim_world *world, const char *name);

/* Makes the input that sends `value` to a control of the layer with that id. A layer or a name that does not exist is
 * ECS_UNKNOWN. */
ecs_lookup generator_input(const scrim_world *world, const char *id, const char *control, double value,
                           show_input *input, scrim_status *status);
