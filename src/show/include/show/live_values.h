/* A component as it is on this tick: its own values, then its keys, then object animation, a bake, and live overrides.
 */
#pragma once

#include "ecs/places.h"
#include "show/components.h"

/* When an entity's keys are read. */
typedef struct key_time {
    int64_t frame;
    bool waiting;   /* parked just before `frame` */
    bool protected; /* overrides are ignored */
} key_time;

/* Fills `value`, which has the component's size, and borrows its long values. False if the entity has none. */
bool live_read(const scrim_world *run, scrim_entity entity, scrim_component component, key_time when, void *value);
#define LIVE_READ(run, entity, name, when, value) live_read(run, entity, COMPONENT(name), when, 1 ? (value) : (name *)0)

/* Only the second step: writes what the entity's keys say of a component into a copy of it. */
void live_apply_keys(const scrim_world *run, scrim_entity entity, scrim_component component, key_time when,
                     void *value);

/* The timeline whose frames an entity's keys count: that of the layer that it is or is an effect of, or else the entity
 * itself if it is a timeline, or else the show's. */
scrim_entity keys_timeline(const scrim_world *world, scrim_entity entity);
/* The time of its keys now, from the start of that layer if there is one. */
key_time live_key_time(const scrim_world *run, scrim_entity entity);

/* One field or axis, at that time. False if the entity does not have its component. */
bool live_value(const scrim_world *run, scrim_entity entity, const ecs_place *place, ecs_value *value);

/* Overrides a field, fading to `value` from what it is now. It retains text. */
void override_set(scrim_world *run, scrim_entity entity, const ecs_place *place, ecs_value value, int64_t fade_ticks);
/* Whether any part of `place` is overridden. */
bool override_touches(const scrim_world *run, scrim_entity entity, const ecs_place *place);
/* Ends the overrides that lie within `place`. */
void override_release(scrim_world *run, scrim_entity entity, const ecs_place *place);
