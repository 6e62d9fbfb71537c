#include "ecs/names.h"

#include "base/shared.h"
#include "base/text.h"
#include "base/tree.h"

void ecs_names_install(scrim_world *world)
{
    static const scrim_field fields[] = {SCRIM_FIELD(ecs_name, id), SCRIM_FIELD(ecs_name, listed)};
    static const scrim_component_desc desc = SCRIM_COMPONENT(ecs_name, .name = "scrim.name", SCRIM_FIELDS(fields));
    ecs_type *type = ecs_type_create(&desc, NULL);
    type->derived = true;
    ecs_type_install(world, type, ECS_NAME, NULL);
}

void ecs_name_set(scrim_world *world, scrim_entity entity, const char *id, bool listed)
{
    const ecs_name *old = scrim_get(world, entity, ECS_NAME);
    if (old && old->id == id && old->listed == listed)
        return;
    const tree **index = (const tree **)ecs_index_slot(world, ECS_NAME);
    if (old && old->listed)
        tree_remove(index, (tree_entry){.text = old->id, .value = entity.bits});
    if (id && listed)
        tree_insert(index, (tree_entry){.text = id, .value = entity.bits});
    ecs_type_assign(ecs_type_of(world, ECS_NAME), scrim_add(world, entity, ECS_NAME), &(ecs_name){id, id && listed});
}

const char *ecs_name_of(const scrim_world *world, scrim_entity entity)
{
    const ecs_name *name = scrim_get(world, entity, ECS_NAME);
    return name && name->id ? name->id : "";
}

bool ecs_name_is_listed(const scrim_world *world, scrim_entity entity)
{
    const ecs_name *name = scrim_get(world, entity, ECS_NAME);
    return name && name->listed;
}

scrim_entity ecs_name_find(const scrim_world *world, const char *id)
{
    const tree_entry *found = tree_from(ecs_index(world, ECS_NAME), (tree_entry){.text = id});
    return (scrim_entity){found && text_equal(found->text, id) ? found->value : 0};
}

scrim_entity ecs_name_next(const scrim_world *world, scrim_entity after)
{
    tree_entry key = {.text = ecs_name_of(world, after), .value = UINT64_MAX};
    const tree_entry *found = tree_from(ecs_index(world, ECS_NAME), key);
    return (scrim_entity){found ? found->value : 0};
}
