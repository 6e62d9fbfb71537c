/* One entity's components. Each write has a short path for a hot page, and leaves all else to a slow twin. */
#include "storage.h"

/* The page on which the entity has its component, or null. */
static inline ecs_page *holder(const scrim_world *world, const ecs_column *column, scrim_entity entity)
{
    uint32_t index = ecs_entity_index(entity);
    ecs_page *page = column ? ecs_column_page(column, ecs_page_of(index)) : NULL;
    bool held = page && bits_has(page->present, ecs_slot_of(index)) &&
                ecs_world_generation(world, index) == ecs_entity_generation(entity);
    return LIKELY(held) ? page : NULL;
}

static inline uint32_t slot_of(scrim_entity entity)
{
    return ecs_slot_of(ecs_entity_index(entity));
}

const void *scrim_get(const scrim_world *world, scrim_entity entity, scrim_component component)
{
    const ecs_column *column = ecs_world_column(world, component);
    const ecs_page *page = holder(world, column, entity);
    return page ? ecs_column_value(column, page, slot_of(entity)) : NULL;
}

OUT_OF_LINE static void *add_slowly(scrim_world *world, scrim_entity entity, ecs_column *column)
{
    if (!column->live || !column->type || column->type->desc.is_interface || !scrim_entity_alive(world, entity))
        return NULL;
    ecs_page *page = ecs_world_hot_page(world, column, ecs_page_of(ecs_entity_index(entity)));
    return ecs_column_put(column, page, slot_of(entity));
}

void *scrim_add(scrim_world *world, scrim_entity entity, scrim_component component)
{
    ecs_column *column = ecs_world_column(world, component);
    if (!column)
        return NULL;
    ecs_page *page = ecs_column_page(column, ecs_page_of(ecs_entity_index(entity)));
    if (UNLIKELY(!page || !page->hot || !ecs_world_is_current(world, entity)))
        return add_slowly(world, entity, column);
    return ecs_column_put(column, page, slot_of(entity));
}

void *scrim_modify(scrim_world *world, scrim_entity entity, scrim_component component)
{
    ecs_column *column = ecs_world_column(world, component);
    ecs_page *page = holder(world, column, entity);
    if (!page)
        return NULL;
    if (UNLIKELY(!page->hot))
        return add_slowly(world, entity, column);
    ecs_page_touch(page, slot_of(entity));
    return ecs_column_value(column, page, slot_of(entity));
}

OUT_OF_LINE static void remove_slowly(scrim_world *world, scrim_entity entity, ecs_column *column)
{
    if (column->live)
        ecs_column_take(column, ecs_world_hot_page(world, column, ecs_page_of(ecs_entity_index(entity))),
                        slot_of(entity));
}

void scrim_remove(scrim_world *world, scrim_entity entity, scrim_component component)
{
    ecs_column *column = ecs_world_column(world, component);
    ecs_page *page = holder(world, column, entity);
    if (LIKELY(page && page->hot))
        ecs_column_take(column, page, slot_of(entity));
    else if (page)
        remove_slowly(world, entity, column);
}

scrim_component ecs_implementer(const scrim_world *world, scrim_entity entity, scrim_component interface_type,
                                scrim_component after)
{
    if (ecs_type_of(world, interface_type))
        for (const uint32_t *id = world->catalog->entries.items[interface_type.id].members; *id; id++)
            if (*id > after.id && holder(world, world->columns.items[*id], entity))
                return (scrim_component){*id};
    return (scrim_component){0};
}

scrim_component ecs_next_component(const scrim_world *world, scrim_entity entity, scrim_component after)
{
    for (size_t id = (size_t)after.id + 1; id < world->columns.count; id++)
        if (holder(world, world->columns.items[id], entity))
            return (scrim_component){id};
    return (scrim_component){0};
}
