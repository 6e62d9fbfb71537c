/* Text ids, which survive undo, saving and the network. A document gives them; a snapshot can look them up. */
#pragma once

#include "ecs/world.h"

#define ECS_NAME ((scrim_component){1})
#define ECS_LONGEST_ID 1024 /* bytes */

/* An id that is only referred to has an entity too, with nothing but this, so a reference to it matches nothing.
 * A prototype (ecs/prepare.h) has components, but is not listed either. */
typedef struct ecs_name {
    const char *id;
    bool listed; /* the document has the entity */
} ecs_name;

/* Must be the first type installed. */
void ecs_names_install(scrim_world *world);

/* `id` is a shared block. A null one takes the name away, which must precede destroying a named entity. */
void ecs_name_set(scrim_world *world, scrim_entity entity, const char *id, bool listed);
/* "" if it has none. */
const char *ecs_name_of(const scrim_world *world, scrim_entity entity);
bool ecs_name_is_listed(const scrim_world *world, scrim_entity entity);
/* Zero unless it is listed. */
scrim_entity ecs_name_find(const scrim_world *world, const char *id);
/* The listed entity with the next id in byte order, or for zero the first; zero at the end. */
scrim_entity ecs_name_next(const scrim_world *world, scrim_entity after);
