/* Making worlds and snapshots, and installing types in them. */
#include <assert.h>

#include "base/shared.h"
#include "base/text.h"
#include "storage.h"

scrim_world *scrim_world_create(void)
{
    scrim_world *world = NEW(scrim_world);
    world->catalog = ecs_catalog_create();
    ARRAY_PUSH(world->columns, ecs_column_create(NULL, sizeof(uint32_t)));
    ARRAY_PUSH(world->kinds, (ecs_kind){0});
    return world;
}

void ecs_number_lists_free(ecs_number_lists *lists)
{
    ARRAY_EACH (list, *lists)
        ARRAY_FREE(*list);
    ARRAY_FREE(*lists);
}

void scrim_world_destroy(scrim_world *world)
{
    if (!world || world->role == WORLD_SNAPSHOT)
        return;
    ARRAY_EACH (query, world->system_queries)
        scrim_query_destroy(*query);
    ARRAY_EACH (column, world->columns)
        if ((*column)->live)
            shared_release(*column);
    ARRAY_EACH (block, world->blocks)
        ARRAY_FREE(block->residents);
    ARRAY_EACH (kind, world->kinds)
        ARRAY_FREE(kind->roomy);
    ARRAY_FREE(world->kinds);
    ecs_number_lists_free(&world->needers);
    ARRAY_FREE(world->system_queries);
    ARRAY_FREE(world->columns);
    ARRAY_FREE(world->blocks);
    ARRAY_FREE(world->watches);
    ARRAY_FREE(world->differing);
    shared_release(world->catalog);
    shared_release(world->snapshot);
    free(world);
}

static void snapshot_finish(void *block)
{
    scrim_world *snapshot = block;
    ARRAY_EACH (column, snapshot->columns)
        shared_release(*column);
    ARRAY_FREE(snapshot->columns);
    shared_release(snapshot->catalog);
}

const scrim_world *ecs_snapshot(scrim_world *world)
{
    scrim_world *snapshot = shared_create(sizeof *snapshot, snapshot_finish);
    snapshot->role = WORLD_SNAPSHOT;
    snapshot->catalog = shared_retain(world->catalog);
    ARRAY_RESERVE(snapshot->columns, world->columns.count);
    ARRAY_EACH (column, world->columns)
        snapshot->columns.items[snapshot->columns.count++] = ecs_column_freeze(*column);
    snapshot->entity_pages = snapshot->columns.items[0]->pages.items;
    return snapshot;
}

ecs_page *ecs_world_hot_page(scrim_world *world, ecs_column *column, uint32_t number)
{
    ecs_page *page = ecs_column_page(column, number);
    if (!page) {
        page = ecs_column_add_page(column, number);
        while (world->blocks.count <= number)
            ARRAY_PUSH(world->blocks, (ecs_block){0});
        if (column->type)
            ARRAY_PUSH(world->blocks.items[number].residents, (ecs_resident){column, page});
        else
            world->entity_pages = column->pages.items;
        world->layout++;
    }
    if (!page->hot)
        ecs_column_warm(column, number);
    return page;
}

static void evict(scrim_world *world, const ecs_column *column)
{
    BITSET_EACH (number, column->occupied) {
        ecs_block *block = &world->blocks.items[number];
        size_t at = 0;
        while (block->residents.items[at].column != column)
            at++;
        ARRAY_SWAP_REMOVE(block->residents, at);
    }
    shared_release(column);
}

void ecs_world_set_column(scrim_world *world, uint32_t id, ecs_column *column)
{
    assert(id <= world->columns.count);
    world->layout++;
    if (id == world->columns.count) {
        ARRAY_PUSH(world->columns, column);
        return;
    }
    ecs_column *old = world->columns.items[id];
    world->columns.items[id] = column;
    if (old->live || column->live || old->type != column->type) {
        ecs_watches_tell_all(world, id, old);
        ecs_watches_tell_all(world, id, column);
    }
    if (old->live)
        evict(world, old);
}

bool ecs_world_adopt(scrim_world *world, ecs_catalog *catalog, scrim_status *status)
{
    if (!ecs_catalog_order(catalog, status)) {
        shared_release(catalog);
        return false;
    }
    shared_release(world->catalog);
    world->catalog = catalog;
    return true;
}

static void add_role(ecs_type *type, const scrim_role *added)
{
    size_t count = 0;
    while (type->desc.implements[count].interface_name)
        count++;
    scrim_role *roles = shared_attach(type, (count + 2) * sizeof *roles);
    memcpy(roles, type->desc.implements, count * sizeof *roles);
    roles[count] = (scrim_role){shared_attach_text(type, added->interface_name), added->methods};
    type->desc.implements = roles;
}

/* Lists what its interfaces implement as its own, so that nothing else has to look further than one step. */
static void inherit_roles(const scrim_world *world, ecs_type *type)
{
    for (const scrim_role *own = type->desc.implements; own->interface_name; own++) {
        const ecs_type *parent = ecs_type_of(world, scrim_component_find(world, own->interface_name));
        for (const scrim_role *role = parent ? parent->desc.implements : NULL; role && role->interface_name; role++)
            if (!ecs_type_implements(type, role->interface_name))
                add_role(type, role);
    }
}

static uint32_t install(scrim_world *world, ecs_type *type, uint32_t wanted, scrim_status *status)
{
    if (world->role != WORLD_LIVE)
        return status_fail(status, "it cannot be registered in a snapshot or a run world");
    inherit_roles(world, type);
    ecs_catalog *catalog = ecs_catalog_copy(world->catalog);
    uint32_t id = ecs_catalog_put(catalog, type, wanted, status);
    if (!id) {
        shared_release(catalog);
        return 0;
    }
    /* An implementer of two interfaces can join systems that had nothing in common, and so close a cycle. */
    if (!ecs_world_adopt(world, catalog, status))
        return 0;
    while (world->columns.count < id)
        ecs_world_set_column(world, world->columns.count, ecs_column_create(NULL, 0));
    ecs_world_set_column(world, id, ecs_column_create(type, type->desc.bytes));
    while (world->kinds.count <= id)
        ARRAY_PUSH(world->kinds, (ecs_kind){0});
    return id;
}

scrim_component ecs_type_install(scrim_world *world, ecs_type *type, scrim_component wanted, scrim_status *status)
{
    scrim_component component = {type ? install(world, type, wanted.id, status) : 0};
    if (type && !component.id)
        status_set_prefix(status, "component \"%s\"", type->desc.name);
    shared_release(type);
    return component;
}

const ecs_type *ecs_type_of(const scrim_world *world, scrim_component component)
{
    const ecs_column *column = ecs_world_column(world, component);
    return column ? column->type : NULL;
}

uint32_t ecs_type_limit(const scrim_world *world)
{
    return world->columns.count;
}

uint64_t ecs_type_revision(const scrim_world *world)
{
    return world->catalog->type_revision;
}

scrim_component scrim_component_find(const scrim_world *world, const char *name)
{
    return (scrim_component){ecs_catalog_find(world->catalog, name)};
}

const void *scrim_component_methods(const scrim_world *world, scrim_component component, scrim_component interface_type)
{
    const ecs_type *type = ecs_type_of(world, component), *wanted = ecs_type_of(world, interface_type);
    if (!type || !wanted)
        return NULL;
    for (const scrim_role *role = type->desc.implements; role->interface_name; role++)
        if (text_equal(role->interface_name, wanted->desc.name))
            return role->methods;
    return NULL;
}

size_t scrim_component_count(const scrim_world *world, scrim_component component)
{
    if (!component.id)
        return world->columns.items[0]->count;
    size_t count = 0;
    if (ecs_type_of(world, component))
        for (const uint32_t *id = world->catalog->entries.items[component.id].members; *id; id++)
            count += world->columns.items[*id]->count;
    return count;
}

const void *ecs_index(const scrim_world *world, scrim_component component)
{
    return component.id < world->columns.count ? world->columns.items[component.id]->index : NULL;
}

const void **ecs_index_slot(scrim_world *world, scrim_component component)
{
    if (component.id && !ecs_type_of(world, component))
        return NULL;
    ecs_column *column = world->columns.items[component.id];
    if (!column->live)
        return NULL;
    column->stale = true;
    return &column->index;
}
