/* Registering and running systems. */
#include "base/shared.h"
#include "base/text.h"
#include "ecs/descriptor.h"
#include "storage.h"

static bool add_system(scrim_world *world, const scrim_system_desc *desc, scrim_status *status)
{
    if (world->role != WORLD_LIVE)
        return status_fail(status, "it cannot be registered in a snapshot or a run world");
    if (!desc->run)
        return status_fail(status, "it has no function to run");
    ARRAY_EACH (other, world->catalog->systems)
        if (text_equal((*other)->name, desc->name))
            return status_fail(status, "the name is used twice");
    ecs_terms terms;
    if (!ecs_terms_resolve(world->catalog, desc->terms, &terms, status))
        return false;

    ecs_system *system = shared_create(sizeof *system, NULL);
    *system = (ecs_system){shared_attach_text(system, desc->name), terms, desc->run, desc->context};
    ecs_catalog *catalog = ecs_catalog_copy(world->catalog);
    ARRAY_PUSH(catalog->systems, system);
    return ecs_world_adopt(world, catalog, status);
}

bool scrim_system_register(scrim_world *world, const scrim_system_desc *desc, scrim_status *status)
{
    if (!ecs_world_is_given(world, status))
        return false;
    scrim_system_desc known;
    if (!ecs_descriptor_read(&known, sizeof known, offsetof(scrim_system_desc, context), desc, status))
        return status_prefix(status, "a system");
    if (!known.name || !known.name[0])
        return status_fail(status, "a system has no name");
    return add_system(world, &known, status) || status_prefix(status, "system \"%s\"", known.name);
}

bool ecs_systems_fit_run_world(const scrim_world *world, scrim_status *status)
{
    ARRAY_EACH (system, world->catalog->systems) {
        const char *name = ecs_terms_lasting_write(world->catalog, &(*system)->terms);
        if (name)
            return status_fail(status, "system \"%s\" writes \"%s\", but in a show it may only write what is passing",
                               (*system)->name, name);
    }
    return true;
}

static bool may_step(const scrim_world *world)
{
    return world->role != WORLD_SNAPSHOT && !world->stepping;
}

void ecs_systems_run(scrim_world *world, scrim_tick *now)
{
    if (!may_step(world))
        return;
    /* A system may register something, and so replace the world's catalog. */
    const ecs_catalog *catalog = shared_retain(world->catalog);
    for (size_t i = world->system_queries.count; i < catalog->systems.count; i++)
        ARRAY_PUSH(world->system_queries, ecs_query_create(world, &catalog->systems.items[i]->terms));
    world->stepping = true;
    ARRAY_EACH (position, catalog->order) {
        const ecs_system *system = catalog->systems.items[*position];
        scrim_query *query = world->system_queries.items[*position];
        scrim_query_restart(query, NULL, 0);
        now->world = world;
        now->context = system->context;
        system->run(query, now);
    }
    world->stepping = false;
    shared_release(catalog);
}

void scrim_world_step(scrim_world *world, double seconds)
{
    if (may_step(world))
        ecs_systems_run(world, &(scrim_tick){.number = world->step_count++, .seconds = seconds});
}
