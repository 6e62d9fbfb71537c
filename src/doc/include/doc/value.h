/* Between a field's JSON and its bytes. */
#pragma once

#include "doc/json.h"
#include "doc/problems.h"
#include "ecs/places.h"

/* Reads one value for a live field or axis, as ecs_place_find() described it. Text comes back as a shared block. */
bool value_read_live(const scrim_world *world, const scrim_field *field, const ecs_place *place, const json_t *json,
                     const char *address, ecs_value *value, scrim_status *status);

/* A field of the struct at `owner`, in its full form: a colour has four numbers. Curves give null. */
json_t *value_write(const scrim_world *world, const scrim_field *field, const void *owner);

/* A type with its defaults filled in from the table, ready to install. */
ecs_type *value_type_create(const scrim_world *world, const scrim_component_desc *desc, scrim_status *status);

/* Every component and field that a file may have. */
json_t *value_schema(const scrim_world *world);

/* For a program that has only that schema. Each returns a new reference: an entity's values with an empty object for
 * each component that the others bring, and one component with its defaults and in its full form. */
json_t *value_with_required(const json_t *schema, json_t *values);
json_t *value_full_component(const json_t *schema, const char *name, json_t *given);
