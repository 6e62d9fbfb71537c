/* What show_install() does for physics. */
#pragma once

#include "show/components.h"

/* Before a type is installed. */
void physics_complete_type(ecs_type *type, scrim_component handle);
