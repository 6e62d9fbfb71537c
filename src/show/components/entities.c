#include "show/entities.h"

#include <string.h>

#include "ecs/names.h"

void entities_of_query(const scrim_world *world, scrim_query *query, entity_list *found)
{
    found->count = 0;
    for (scrim_run run; scrim_query_next(query, &run);)
        for (size_t i = 0; i < run.count; i++) {
            const scrim_entity entity = scrim_run_entity(&run, i);
            if (ecs_name_is_listed(world, entity) || GET(world, entity, layer))
                ARRAY_PUSH(*found, entity);
        }
}

void entities_find(const scrim_world *world, const char *component, entity_list *found)
{
    scrim_query *all = ecs_query_reading(world, (scrim_term[]){{component}, {0}}, NULL);
    entities_of_query(world, all, found);
    scrim_query_destroy(all);
}

static int compare_ids(const void *a, const void *b, const void *world)
{
    return strcmp(ecs_name_of(world, *(const scrim_entity *)a), ecs_name_of(world, *(const scrim_entity *)b));
}

void entities_sort_by_id(const scrim_world *world, entity_list *list)
{
    memory_sort(list->items, list->count, sizeof *list->items, compare_ids, world);
}

void entities_with(const scrim_world *world, const char *component, entity_list *found)
{
    entities_find(world, component, found);
    entities_sort_by_id(world, found);
}
