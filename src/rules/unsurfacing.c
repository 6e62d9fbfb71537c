#include "unsurfacing.h"

#include "show/components.h"

typedef void surface_rule(const doc_deletion *work, const char *id, const json_t *values, const char *deleted);

/* Applies a rule to each surface whose `field` names something deleted, going by its lasting values. */
static void for_surfaces(const doc_deletion *work, const char *field, surface_rule *rule)
{
    json_t *referrers = doc_referrers(work->doc, work->ids);
    const char **ids = doc_json_keys(referrers);
    for (const char **id = ids; *id; id++) {
        json_t *values = doc_entity_values(work->doc, *id);
        const char *named = json_string_value(json_object_get(json_object_get(values, "surface"), field));
        if (named && json_object_get(work->ids, named))
            rule(work, *id, values, named);
        json_decref(values);
    }
    free(ids);
    json_decref(referrers);
}

static void report(const doc_deletion *work, const char *list, const char *id)
{
    if (!work->report)
        return;
    if (!json_object_get(work->report, list))
        json_object_set_new(work->report, list, json_array());
    json_array_append_new(json_object_get(work->report, list), json_string(id));
}

static void delete_surface(const doc_deletion *work, const char *id, const json_t *values, const char *deleted)
{
    (void)values;
    patch_destroy(work->steps, id);
    problems_add(work->found, LOG_WARNING, "%s/surface/output: \"%s\" is deleted, and so is the surface", id, deleted);
}

/* One whose keys would show it again keeps the reference, which matches nothing and is warned of. */
static void hide_surface(const doc_deletion *work, const char *id, const json_t *values, const char *deleted)
{
    if (json_object_get(json_object_get(values, "keys"), "surface/visible"))
        return;
    patch_set(work->steps, id, "surface", "screen", json_null());
    patch_set(work->steps, id, "surface", "visible", json_false());
    problems_add(work->found, LOG_WARNING,
                 "%s/surface/screen: \"%s\" is deleted, so it is cleared and the surface is hidden", id, deleted);
    report(work, "disabled", id);
}

static void delete_surfaces(const doc_deletion *work)
{
    for_surfaces(work, "output", delete_surface);
}

static void hide_surfaces(const doc_deletion *work)
{
    for_surfaces(work, "screen", hide_surface);
}

void unsurfacing_install(document *doc)
{
    doc_add_deletion_rule(doc, (doc_deletion_rule){COMPONENT(output), delete_surfaces});
    doc_add_deletion_rule(doc, (doc_deletion_rule){COMPONENT(screen), hide_surfaces});
}
