#include "edit/plugins.h"

#include <scrim/plugin.h>

#include "base/library.h"
#include "base/shared.h"
#include "show/generators.h"

/* The code behind a component reads its struct, so a second table under its name would be misread. */
static bool only_added(const scrim_world *before, const scrim_world *after, scrim_status *status)
{
    for (scrim_component each = {1}; each.id < ecs_type_limit(before); each.id++)
        if (ecs_type_of(before, each) && ecs_type_of(before, each) != ecs_type_of(after, each))
            return status_fail(status, "component \"%s\" is registered already", ecs_type_of(before, each)->desc.name);
    return scrim_component_count(before, (scrim_component){0}) == scrim_component_count(after, (scrim_component){0}) ||
           status_fail(status, "it creates entities, but may only register");
}

static bool call_setup(scrim_world *world, plugin_setup *setup, void *context, scrim_status *status)
{
    scrim_status said = {0};
    if (setup(world, context, &said))
        return true;
    said.message[sizeof said.message - 1] = 0;
    status_set(status, "it refused to start%s%s", *said.message ? ": " : "", said.message);
    if (status && said.code == SCRIM_SYSTEM_ERROR)
        status->code = said.code;
    return false;
}

bool plugins_run_setup(project *target, plugin_setup *setup, void *context, scrim_status *status)
{
    scrim_world *world = doc_world(project_document(target));
    const scrim_world *before = ecs_snapshot(world);
    bool good = call_setup(world, setup, context, status) && only_added(before, world, status) &&
                ecs_systems_fit_run_world(world, status) && generators_check(world, status);
    shared_release(before);
    return good;
}

typedef __typeof__(scrim_plugin_main) *plugin_entry;
typedef ARRAY(plugin_entry) plugin_entries;

static bool call_entry(scrim_world *world, void *context, scrim_status *status)
{
    return (*(plugin_entry *)context)(world, status);
}

static bool load_plugin(project *target, const char *path, plugin_entries *loaded, scrim_status *status)
{
    plugin_entry entry = (plugin_entry)library_load(path, "scrim_plugin_main", status);
    if (!entry)
        return false;
    ARRAY_EACH (each, *loaded)
        if (*each == entry)
            return true;
    ARRAY_PUSH(*loaded, entry);
    return plugins_run_setup(target, call_entry, &entry, status);
}

bool plugins_load(project *target, const char *const *paths, size_t count, scrim_status *status)
{
    plugin_entries loaded = {0};
    bool good = true;
    for (size_t i = 0; good && i < count; i++)
        good = load_plugin(target, paths[i], &loaded, status) || status_prefix(status, "plugin %s", paths[i]);
    ARRAY_FREE(loaded);
    return good;
}
