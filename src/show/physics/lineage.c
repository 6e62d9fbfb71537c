#include "physics/lineage.h"

#include "show/animation.h"
#include "show/physics/parts.h"
#include "show/stage.h"

bool lineage_is_animated(const scrim_world *world, scrim_entity entity)
{
    for (; stage_has(world, entity); entity = GET(world, entity, transform)->parent)
        if (axes_keyed(world, entity) || scrim_get(world, entity, COMPONENT(moves)))
            return true;
    return false;
}

scrim_entity lineage_dynamic_above(const scrim_world *world, scrim_entity entity)
{
    return lineage_mover(world, GET(world, entity, transform)->parent);
}

scrim_entity lineage_mover(const scrim_world *world, scrim_entity entity)
{
    for (; stage_has(world, entity); entity = GET(world, entity, transform)->parent) {
        const rigid_body *given = GET(world, entity, rigid_body);
        if (given && given->kind == BODY_DYNAMIC)
            return entity;
    }
    return (scrim_entity){0};
}
