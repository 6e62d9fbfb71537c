#include "catalog.h"

#include "base/shared.h"
#include "base/text.h"

enum { MAX_HANDLE = 65535 };

static void entry_release(const ecs_entry *entry)
{
    shared_release(entry->type);
    shared_release(entry->members);
    shared_release(entry->needs);
}

static void catalog_finish(void *block)
{
    ecs_catalog *catalog = block;
    ARRAY_EACH (entry, catalog->entries)
        entry_release(entry);
    ARRAY_EACH (system, catalog->systems)
        shared_release(*system);
    ARRAY_FREE(catalog->entries);
    ARRAY_FREE(catalog->systems);
    ARRAY_FREE(catalog->order);
}

ecs_catalog *ecs_catalog_create(void)
{
    ecs_catalog *catalog = shared_create(sizeof *catalog, catalog_finish);
    ARRAY_PUSH(catalog->entries, (ecs_entry){0});
    return catalog;
}

ecs_catalog *ecs_catalog_copy(const ecs_catalog *catalog)
{
    ecs_catalog *copy = shared_create(sizeof *copy, catalog_finish);
    copy->type_revision = catalog->type_revision;
    ARRAY_EACH (entry, catalog->entries)
        ARRAY_PUSH(copy->entries, (ecs_entry){shared_retain(entry->type), shared_retain(entry->members),
                                              shared_retain(entry->needs), entry->name_hash});
    ARRAY_EACH (system, catalog->systems)
        ARRAY_PUSH(copy->systems, shared_retain(*system));
    return copy;
}

uint32_t ecs_catalog_find(const ecs_catalog *catalog, const char *name)
{
    uint64_t hash = name ? text_hash(name) : 0;
    for (uint32_t id = 1; id < catalog->entries.count; id++) {
        const ecs_entry *entry = &catalog->entries.items[id];
        if (entry->name_hash == hash && entry->type && text_equal(entry->type->desc.name, name))
            return id;
    }
    return 0;
}

static uint32_t *list_create(size_t room)
{
    return shared_create((room + 1) * sizeof(uint32_t), NULL);
}

static bool resolve_needs(const ecs_catalog *catalog, const scrim_component_desc *desc, uint32_t *needs,
                          scrim_status *status)
{
    for (const char *const *name = desc->needs; *name; name++, needs++) {
        *needs = ecs_catalog_find(catalog, *name);
        if (!*needs)
            return status_fail(status, "it needs \"%s\", which is not registered", *name);
    }
    for (const scrim_role *role = desc->implements; role->interface_name; role++, needs++) {
        *needs = ecs_catalog_find(catalog, role->interface_name);
        if (!*needs || !catalog->entries.items[*needs].type->desc.is_interface)
            return status_fail(status, "it implements \"%s\", which is not a registered interface",
                               role->interface_name);
    }
    return true;
}

static uint32_t *list_needs(const ecs_catalog *catalog, const scrim_component_desc *desc, scrim_status *status)
{
    size_t count = 0;
    for (const char *const *name = desc->needs; *name; name++)
        count++;
    for (const scrim_role *role = desc->implements; role->interface_name; role++)
        count++;
    uint32_t *needs = list_create(count);
    if (resolve_needs(catalog, desc, needs, status))
        return needs;
    shared_release(needs);
    return NULL;
}

static void list_members(ecs_catalog *catalog, uint32_t id)
{
    ecs_entry *entry = &catalog->entries.items[id];
    bool is_interface = entry->type->desc.is_interface;
    uint32_t *members = list_create(is_interface ? catalog->entries.count : 1);
    shared_release(entry->members);
    entry->members = members;
    if (!is_interface) {
        *members = id;
        return;
    }
    for (uint32_t other = 1; other < catalog->entries.count; other++) {
        const ecs_type *type = catalog->entries.items[other].type;
        if (type && !type->desc.is_interface && ecs_type_implements(type, entry->type->desc.name))
            *members++ = other;
    }
}

static bool choose_handle(const ecs_catalog *catalog, const ecs_type *type, uint32_t *id, scrim_status *status)
{
    uint32_t known = ecs_catalog_find(catalog, type->desc.name);
    if (known) {
        *id = known;
        return catalog->entries.items[known].type->desc.is_interface == type->desc.is_interface ||
               status_fail(status, "an interface and a component cannot replace each other");
    }
    if (!*id)
        *id = catalog->entries.count;
    if (*id > MAX_HANDLE)
        return status_fail(status, "a world has no handles above %d", MAX_HANDLE);
    const ecs_type *holder = *id < catalog->entries.count ? catalog->entries.items[*id].type : NULL;
    return !holder || status_fail(status, "handle %u belongs to \"%s\"", *id, holder->desc.name);
}

uint32_t ecs_catalog_put(ecs_catalog *catalog, const ecs_type *type, uint32_t wanted, scrim_status *status)
{
    uint32_t id = wanted;
    uint32_t *needs = choose_handle(catalog, type, &id, status) ? list_needs(catalog, &type->desc, status) : NULL;
    if (!needs)
        return 0;
    while (catalog->entries.count <= id)
        ARRAY_PUSH(catalog->entries, (ecs_entry){0});
    ecs_entry old = catalog->entries.items[id];
    catalog->entries.items[id] =
        (ecs_entry){.type = shared_retain(type), .needs = needs, .name_hash = text_hash(type->desc.name)};
    catalog->type_revision++;

    /* The interfaces that it joins or leaves are among its new and old needs. */
    list_members(catalog, id);
    for (const uint32_t *need = needs; *need; need++)
        list_members(catalog, *need);
    for (const uint32_t *need = old.needs; need && *need; need++)
        list_members(catalog, *need);
    entry_release(&old);
    return id;
}
