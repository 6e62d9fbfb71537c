/* All is decided on lasting values, as the world may hold somebody's drag. */
#include "unrouting.h"

#include "ecs/names.h"
#include "show/components.h"

/* A new reference, or null. */
static json_t *lasting_component(const document *doc, const char *id, const char *name)
{
    json_t *values = doc_entity_values(doc, id), *component = json_incref(json_object_get(values, name));
    json_decref(values);
    return component;
}

static bool is_in(const json_t *set, const char *id)
{
    return id && json_object_get(set, id);
}

static bool has(const document *doc, const char *id, scrim_component component)
{
    return is_in(doc_entities(doc), id) && scrim_get(doc_world(doc), ecs_name_find(doc_world(doc), id), component);
}

/* Takes the deleted screens out of a list of screens or regions. Returns whether that took its last screen. */
static bool prune(const doc_deletion *work, const char *id, const char *component, const char *list)
{
    json_t *fields = lasting_component(work->doc, id, component);
    const json_t *items = json_object_get(fields, list);
    json_t *kept = json_array();
    bool reaches = false;
    for (size_t i = 0; i < json_array_size(items); i++) {
        json_t *item = json_array_get(items, i);
        const char *listed = json_string_value(json_is_object(item) ? json_object_get(item, "screen") : item);
        if (!is_in(work->ids, listed))
            json_array_append(kept, item);
        reaches |= has(work->doc, listed, COMPONENT(screen));
    }
    bool pruned = json_array_size(kept) < json_array_size(items);
    if (pruned)
        patch_set(work->steps, id, component, list, json_incref(kept));
    json_decref(kept);
    json_decref(fields);
    return pruned && !reaches;
}

static void report_disabled(const doc_deletion *work, const char *id)
{
    if (work->report && !json_object_get(work->report, "disabled"))
        json_object_set_new(work->report, "disabled", json_array());
    if (work->report)
        json_array_append_new(json_object_get(work->report, "disabled"), json_string(id));
}

/* With no targets it would show every screen. */
static void prune_projectors(const doc_deletion *work)
{
    json_t *referrers = doc_referrers(work->doc, work->ids);
    const char **ids = doc_json_keys(referrers);
    for (const char **id = ids; *id; id++) {
        if (!prune(work, *id, "projector", "targets"))
            continue;
        patch_set(work->steps, *id, "projector", "enabled", json_false());
        problems_add(work->found, LOG_WARNING,
                     "%s/projector/targets: it has lost its last screen, so the projector is disabled", *id);
        report_disabled(work, *id);
    }
    free(ids);
    json_decref(referrers);
}

/* Adds the routings that are left with no screen to `dead_ends`. */
static void prune_routings(const doc_deletion *work, json_t *dead_ends)
{
    json_t *referrers = doc_referrers(work->doc, work->ids), *unused;
    const char *id;
    json_object_foreach (referrers, id, unused) {
        json_t *fields = lasting_component(work->doc, id, "routing");
        bool no_screens = prune(work, id, "routing", "screens"), no_regions = prune(work, id, "routing", "regions");
        if (text_equal(json_string_value(json_object_get(fields, "kind")), "feed") ? no_regions : no_screens)
            json_object_set_new(dead_ends, id, json_true());
        json_decref(fields);
    }
    json_decref(referrers);
}

/* Null is set, where unsetting would let a template's route show through. */
static void disable_layer(const doc_deletion *work, const char *id, const char *to)
{
    patch_set(work->steps, id, "route", "to", json_null());
    patch_set(work->steps, id, "layer", "enabled", json_false());
    problems_add(work->found, LOG_WARNING, "%s/route/to: \"%s\" %s, so the route is cleared and the layer is disabled",
                 id, to, is_in(work->ids, to) ? "is deleted" : "has lost its last screen");
    report_disabled(work, id);
}

static void disable_layers(const doc_deletion *work, json_t *dead_ends)
{
    json_t *referrers = doc_referrers(work->doc, dead_ends);
    const char **ids = doc_json_keys(referrers);
    for (const char **id = ids; *id; id++) {
        json_t *fields = lasting_component(work->doc, *id, "route");
        const char *to = json_string_value(json_object_get(fields, "to"));
        if (is_in(dead_ends, to) && has(work->doc, *id, COMPONENT(layer)))
            disable_layer(work, *id, to);
        json_decref(fields);
    }
    free(ids);
    json_decref(referrers);
}

static void unroute(const doc_deletion *work)
{
    json_t *dead_ends = json_copy(work->ids);
    prune_routings(work, dead_ends);
    disable_layers(work, dead_ends);
    prune_projectors(work);
    json_decref(dead_ends);
}

void unrouting_install(document *doc)
{
    doc_add_deletion_rule(doc, (doc_deletion_rule){COMPONENT(screen), unroute});
}
