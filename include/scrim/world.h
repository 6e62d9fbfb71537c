/* Entities and their components. One thread at a time may use a world; worlds share nothing. */
#ifndef SCRIM_WORLD_H
#define SCRIM_WORLD_H

#include <scrim/field.h>

typedef struct scrim_world scrim_world;

/* A kind of component in one world. Zero is none. */
typedef struct scrim_component {
    uint32_t id;
} scrim_component;

SCRIM_API scrim_world *scrim_world_create(void);
SCRIM_API void scrim_world_destroy(scrim_world *world);

/* Copies the descriptor. Registering a name again replaces its table and keeps its handle: a show reads its values
 * again by name, and a bare world drops them. */
SCRIM_API scrim_component scrim_component_register(scrim_world *world, const scrim_component_desc *desc,
                                                   scrim_status *status);
SCRIM_API scrim_component scrim_component_find(const scrim_world *world, const char *name);
/* The table of functions with which a component implements an interface, or NULL. */
SCRIM_API const void *scrim_component_methods(const scrim_world *world, scrim_component component,
                                              scrim_component interface_type);
/* How many entities have it. For zero, how many there are; for an interface, the sum over what implements it. */
SCRIM_API size_t scrim_component_count(const scrim_world *world, scrim_component component);

/* Entities made with the same `kind`, which may be zero, lie side by side, so queries over them are quick. It adds
 * nothing. Returns zero if the world is full, at 2^24 entities. */
SCRIM_API scrim_entity scrim_entity_create(scrim_world *world, scrim_component kind);
SCRIM_API void scrim_entity_destroy(scrim_world *world, scrim_entity entity);
SCRIM_API bool scrim_entity_alive(const scrim_world *world, scrim_entity entity);

/* These take constant time. A component stays at its address until it is removed. Each returns NULL, or does nothing,
 * for an entity that is not alive. A tag's address is not NULL, and holds nothing. */
SCRIM_API const void *scrim_get(const scrim_world *world, scrim_entity entity, scrim_component component);
/* Like scrim_get(), and counts as a change. */
SCRIM_API void *scrim_modify(scrim_world *world, scrim_entity entity, scrim_component component);
/* Like scrim_modify(), but first adds the component, with its defaults, if it is missing. */
SCRIM_API void *scrim_add(scrim_world *world, scrim_entity entity, scrim_component component);
SCRIM_API void scrim_remove(scrim_world *world, scrim_entity entity, scrim_component component);

/* Sets a field of a component that the entity has from JSON, checked against its table. A bare world has no ids, so a
 * reference can only be set to null this way. */
SCRIM_API bool scrim_set_field(scrim_world *world, scrim_entity entity, scrim_component component, const char *field,
                               const char *json, scrim_status *status);

/* A subscriber to one component's changes, or with zero, to entities being created and destroyed. */
typedef struct scrim_watch scrim_watch;

typedef enum scrim_change { SCRIM_NO_CHANGE, SCRIM_ADDED, SCRIM_CHANGED, SCRIM_REMOVED } scrim_change;

/* To a new watch, all that exists has been added. Destroy it before its world. */
SCRIM_API scrim_watch *scrim_watch_create(scrim_world *world, scrim_component component);
SCRIM_API void scrim_watch_destroy(scrim_watch *watch);
/* Takes one entity that differs from when this watch last told of it. Many writes are one change, and what came and
 * went unseen is none. It costs what changed, not what exists. */
SCRIM_API scrim_change scrim_watch_next(scrim_watch *watch, scrim_entity *entity);

#endif
