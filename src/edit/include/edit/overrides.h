/* Live overrides whose values come as JSON. */
#pragma once

#include "show/input.h"

/* Makes the input that overrides the live field at an address. Null `json` releases it, and with a null address too,
 * every override. */
ecs_lookup override_input(const scrim_world *world, const char *address, const char *json, show_input *input,
                          scrim_status *status);
