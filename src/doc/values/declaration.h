#pragma once

#include "doc/value.h"

/* The type that a table in the schema's form describes, ready to install. */
ecs_type *declaration_read(const scrim_world *world, const char *name, json_t *table, scrim_status *status);
