/* The long values inside a component. */
#pragma once

#include "ecs/type.h"

const void *ecs_type_long_value(const ecs_type *type, const void *component, uint32_t which);
/* The opposite of ecs_type_release_values(). */
void ecs_type_retain_values(const ecs_type *type, const void *component);
