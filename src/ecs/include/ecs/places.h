/* The addresses of live fields, and their values. */
#pragma once

#include "ecs/world.h"

/* Any value that a live field can have. */
typedef union ecs_value {
    bool flag;
    int32_t ints[4];
    int64_t wide;
    float floats[8];
    double real;
    const char *text;
} ecs_value;

/* Where a field, or one axis of it, lies in a component. It is good until that component's table is replaced. */
typedef struct ecs_place {
    scrim_component component;
    uint32_t offset, bytes;
    scrim_type type;
    bool is_axis;
    bool blends; /* it has values between two others, as a choice or text has not */
    double min, max;
} ecs_place;

typedef enum ecs_lookup { ECS_FOUND, ECS_UNKNOWN, ECS_REFUSED } ecs_lookup;

/* Finds "component/field" or "component/field/axis", which must be live; a quad's parts are its points, which have axes
 * in turn. If `field` is given, it receives the table line for what lies there, whose texts belong to the world. A name
 * that no table has is ECS_UNKNOWN, and the message offers the nearest. */
ecs_lookup ecs_place_find(const scrim_world *world, const char *address, ecs_place *place, scrim_field *field,
                          scrim_status *status);
/* Likewise for "entity/component/field", where the entity must have the component. */
ecs_lookup ecs_address_find(const scrim_world *world, const char *address, scrim_entity *entity, ecs_place *place,
                            scrim_field *field, scrim_status *status);

/* These read and write the place in a copy of its component. Text is borrowed. */
ecs_value ecs_place_get(const ecs_place *place, const void *component);
void ecs_place_set(const ecs_place *place, void *component, const ecs_value *value);
/* The value at `amount` of the way, kept in range. One that does not blend is `from` until `amount` is 1. */
ecs_value ecs_place_mix(const ecs_place *place, const ecs_value *from, const ecs_value *to, double amount);

/* For messages: the known name that is nearest to a mistyped one, or null if there is none at all. */
const char *ecs_nearest_component(const scrim_world *world, const char *name);
const char *ecs_nearest_field(const scrim_field *fields, uint32_t count, const char *name);
/* A component that files and patches may name, or zero. */
scrim_component ecs_component_for_users(const scrim_world *world, const char *name);

/* The least and the most that each number of a field can be, by its table or else by its type. */
void ecs_field_range(const scrim_field *field, double *min, double *max);
