/* Lists of a show's entities. */
#pragma once

#include "base/memory.h"
#include "show/components.h"

typedef ARRAY(scrim_entity) entity_list;

/* Replaces the list with the entities that have a component, in the order of their handles. A prototype counts only if
 * it is a layer, as nothing else can be spawned. */
void entities_find(const scrim_world *world, const char *component, entity_list *found);
/* Likewise, by id. */
void entities_with(const scrim_world *world, const char *component, entity_list *found);

/* These two allocate only when the list grows. */
void entities_of_query(const scrim_world *world, scrim_query *query, entity_list *found);
void entities_sort_by_id(const scrim_world *world, entity_list *list);
