/* What the engine may do with a world beyond the public API: snapshots, and run worlds that lie over them. */
#pragma once

#include <scrim/query.h>

#include "base/status.h"
#include "ecs/type.h"

/* For the public functions that have a status to refuse with. */
static inline bool ecs_world_is_given(const scrim_world *world, scrim_status *status)
{
    return world || status_fail(status, "the world is null");
}

static inline uint32_t ecs_entity_index(scrim_entity entity)
{
    return (uint32_t)entity.bits;
}

/* The component of `entity` that implements an interface and has the lowest handle above `after`, or zero. */
scrim_component ecs_implementer(const scrim_world *world, scrim_entity entity, scrim_component interface_type,
                                scrim_component after);
/* Likewise among all of the entity's components. */
scrim_component ecs_next_component(const scrim_world *world, scrim_entity entity, scrim_component after);

/* Each component has room for one shared block that describes all its entities, such as an index of them. Snapshots
 * share it. The slot owns a reference, and asking for the slot counts as a change to what it holds. */
const void *ecs_index(const scrim_world *world, scrim_component component);
const void **ecs_index_slot(scrim_world *world, scrim_component component);

/* A read-only copy of the world with its types and systems: a shared block (base/shared.h) that any thread may read and
 * release, and that may outlive the world. It copies only the pages that changed since the last one. */
const scrim_world *ecs_snapshot(scrim_world *world);

/* A query that only reads, which a snapshot allows too. */
scrim_query *ecs_query_reading(const scrim_world *world, const scrim_term *terms, scrim_status *status);

/* A run world has the entities, types and systems of a snapshot, and the snapshot's components read-only. The `passing`
 * components are its own. Nothing else can change: creating an entity gives zero, writing gives NULL. Destroy it with
 * scrim_world_destroy(). Its queries stay good from one snapshot to the next. */
scrim_world *ecs_run_world_create(const scrim_world *snapshot);

/* Moves a run world onto a later snapshot of the same world, retaining it, at the cost of the pages that differ.
 * Destroyed entities lose their passing components. A passing component comes with the first component that needs it,
 * and goes with the last. Hands back the reference to the old snapshot, so that another thread can bear its freeing. */
const scrim_world *ecs_run_world_rebase(scrim_world *run, const scrim_world *snapshot);
const scrim_world *ecs_run_world_snapshot(const scrim_world *run);

/* Refuses, by name, a system that writes a component that is not `passing`, as it could not in a run world. */
bool ecs_systems_fit_run_world(const scrim_world *world, scrim_status *status);

/* Runs each system once with `now`, setting its `world` and `context`. The caller may have put it at the start of a
 * larger struct, for systems of its own. It allocates nothing unless types or systems have changed. */
void ecs_systems_run(scrim_world *world, scrim_tick *now);
