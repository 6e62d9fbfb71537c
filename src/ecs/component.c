/* One entity's components. Each call has a short path for a stamped slot on a hot page, and leaves all else to a slow
 * twin. */
#include "storage.h"

static inline uint32_t page_of(scrim_entity entity)
{
    return ecs_page_of(ecs_entity_index(entity));
}

static inline uint32_t slot_of(scrim_entity entity)
{
    return ecs_slot_of(ecs_entity_index(entity));
}

typedef struct place {
    ecs_column *column;
    ecs_page *page;
} place;

/* The entities' own column has no stamps, so the zero handle finds nothing. */
static inline bool find_stamped(const scrim_world *world, scrim_entity entity, scrim_component component, place *at)
{
    if (UNLIKELY(component.id >= world->columns.count))
        return false;
    at->column = world->columns.items[component.id];
    at->page = ecs_column_page(at->column, page_of(entity));
    return LIKELY(at->page) && LIKELY(ecs_page_has_stamp(at->page, slot_of(entity), ecs_entity_generation(entity)));
}

OUT_OF_LINE static const void *get_slowly(const scrim_world *world, scrim_entity entity, scrim_component component)
{
    const ecs_column *column = ecs_world_column(world, component);
    const ecs_page *page = column ? ecs_column_page(column, page_of(entity)) : NULL;
    if (!page || !bits_has(page->present, slot_of(entity)) || !ecs_world_is_current(world, entity))
        return NULL;
    return ecs_column_value(column, page, slot_of(entity));
}

const void *scrim_get(const scrim_world *world, scrim_entity entity, scrim_component component)
{
    place at;
    if (!find_stamped(world, entity, component, &at))
        return get_slowly(world, entity, component);
    return ecs_column_value(at.column, at.page, slot_of(entity));
}

void *ecs_world_put(scrim_world *world, ecs_column *column, uint32_t index)
{
    ecs_page *page = ecs_world_hot_page(world, column, ecs_page_of(index));
    return ecs_column_put(column, page, ecs_slot_of(index), ecs_world_generation(world, index));
}

OUT_OF_LINE static void *add_slowly(scrim_world *world, scrim_entity entity, ecs_column *column)
{
    if (!column->live || !column->type || column->type->desc.is_interface || !scrim_entity_alive(world, entity))
        return NULL;
    return ecs_world_put(world, column, ecs_entity_index(entity));
}

void *scrim_add(scrim_world *world, scrim_entity entity, scrim_component component)
{
    if (UNLIKELY(!component.id || component.id >= world->columns.count))
        return NULL;
    ecs_column *column = world->columns.items[component.id];
    ecs_page *page = ecs_column_page(column, page_of(entity));
    if (UNLIKELY(!page || !page->hot || !ecs_world_is_current(world, entity)))
        return add_slowly(world, entity, column);
    return ecs_column_put(column, page, slot_of(entity), ecs_entity_generation(entity));
}

OUT_OF_LINE static void *modify_slowly(scrim_world *world, scrim_entity entity, scrim_component component)
{
    return get_slowly(world, entity, component) ? scrim_add(world, entity, component) : NULL;
}

void *scrim_modify(scrim_world *world, scrim_entity entity, scrim_component component)
{
    place at;
    if (!find_stamped(world, entity, component, &at) || UNLIKELY(!at.page->hot))
        return modify_slowly(world, entity, component);
    ecs_page_touch(at.page, slot_of(entity));
    return ecs_column_value(at.column, at.page, slot_of(entity));
}

OUT_OF_LINE static void remove_slowly(scrim_world *world, scrim_entity entity, scrim_component component)
{
    ecs_column *column = ecs_world_column(world, component);
    if (get_slowly(world, entity, component) && column->live)
        ecs_column_take(column, ecs_world_hot_page(world, column, page_of(entity)), slot_of(entity));
}

void scrim_remove(scrim_world *world, scrim_entity entity, scrim_component component)
{
    place at;
    if (find_stamped(world, entity, component, &at) && LIKELY(at.page->hot))
        ecs_column_take(at.column, at.page, slot_of(entity));
    else
        remove_slowly(world, entity, component);
}

scrim_component ecs_implementer(const scrim_world *world, scrim_entity entity, scrim_component interface_type,
                                scrim_component after)
{
    if (ecs_type_of(world, interface_type))
        for (const uint32_t *id = world->catalog->entries.items[interface_type.id].members; *id; id++)
            if (*id > after.id && scrim_get(world, entity, (scrim_component){*id}))
                return (scrim_component){*id};
    return (scrim_component){0};
}

scrim_component ecs_next_component(const scrim_world *world, scrim_entity entity, scrim_component after)
{
    for (size_t id = (size_t)after.id + 1; id < world->columns.count; id++)
        if (scrim_get(world, entity, (scrim_component){id}))
            return (scrim_component){id};
    return (scrim_component){0};
}
