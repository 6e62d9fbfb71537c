/* What makes a field table sound. */
#pragma once

#include "ecs/type.h"

/* Checks the fields of a struct of `bytes`, and all that is nested in them. They are at today's size. */
bool ecs_fields_check(const scrim_field *fields, uint32_t count, uint32_t bytes, scrim_status *status);
