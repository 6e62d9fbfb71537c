#include "deletion.h"

#include "ecs/names.h"
#include "show/components.h"

static bool has(const document *doc, const char *id, scrim_component component)
{
    return id && json_object_get(doc_entities(doc), id) &&
           scrim_get(doc_world(doc), ecs_name_find(doc_world(doc), id), component);
}

/* Takes the deleted screens out of a list of screens or regions. Returns whether that took its last screen. */
static bool prune(const doc_deletion *work, const char *id, const json_t *values, const char *component,
                  const char *list)
{
    const json_t *items = deletion_field(values, component, list);
    json_t *kept = json_array();
    bool reaches = false;
    for (size_t i = 0; i < json_array_size(items); i++) {
        json_t *item = json_array_get(items, i);
        const json_t *listed = json_is_object(item) ? json_object_get(item, "screen") : item;
        if (!deletion_names(work->ids, listed))
            json_array_append(kept, item);
        reaches |= has(work->doc, json_string_value(listed), COMPONENT(screen));
    }
    bool pruned = json_array_size(kept) < json_array_size(items);
    if (pruned)
        patch_set(work->steps, id, component, list, json_incref(kept));
    json_decref(kept);
    return pruned && !reaches;
}

/* With no targets it would show every screen. */
static void prune_projector(const doc_deletion *work, const char *id, const json_t *values, void *context)
{
    (void)context;
    if (!prune(work, id, values, "projector", "targets"))
        return;
    patch_set(work->steps, id, "projector", "enabled", json_false());
    problems_add(work->found, LOG_WARNING,
                 "%s/projector/targets: it has lost its last screen, so the projector is disabled", id);
    deletion_report_disabled(work, id);
}

/* Adds it to `dead_ends` if it is left with no screen. */
static void prune_routing(const doc_deletion *work, const char *id, const json_t *values, void *dead_ends)
{
    const bool no_screens = prune(work, id, values, "routing", "screens"),
               no_regions = prune(work, id, values, "routing", "regions");
    if (text_equal(json_string_value(deletion_field(values, "routing", "kind")), "feed") ? no_regions : no_screens)
        json_object_set_new(dead_ends, id, json_true());
}

/* Null is set, where unsetting would let a template's route show through. */
static void disable_layer(const doc_deletion *work, const char *id, const json_t *values, void *dead_ends)
{
    const json_t *to = deletion_field(values, "route", "to");
    if (!deletion_names(dead_ends, to) || !has(work->doc, id, COMPONENT(layer)))
        return;
    patch_set(work->steps, id, "route", "to", json_null());
    patch_set(work->steps, id, "layer", "enabled", json_false());
    problems_add(work->found, LOG_WARNING, "%s/route/to: \"%s\" %s, so the route is cleared and the layer is disabled",
                 id, json_string_value(to), deletion_names(work->ids, to) ? "is deleted" : "has lost its last screen");
    deletion_report_disabled(work, id);
}

void deletion_unroute(const doc_deletion *work)
{
    json_t *dead_ends = json_copy(work->ids);
    deletion_visit_referrers(work, work->ids, prune_routing, dead_ends);
    deletion_visit_referrers(work, dead_ends, disable_layer, dead_ends);
    deletion_visit_referrers(work, work->ids, prune_projector, NULL);
    json_decref(dead_ends);
}
