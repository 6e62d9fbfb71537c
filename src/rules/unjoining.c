#include "unjoining.h"

#include "show/components.h"

static bool is_among(const json_t *ids, const json_t *reference)
{
    return json_is_string(reference) && json_object_get(ids, json_string_value(reference));
}

/* Null keeps the others in their places, which are those of the file's records. */
static void forget_in_list(const doc_deletion *work, const json_t *gone, const char *id, const char *field,
                           const json_t *list)
{
    json_t *kept = json_array();
    for (size_t i = 0; i < json_array_size(list); i++)
        json_array_append(kept, is_among(gone, json_array_get(list, i)) ? json_null() : json_array_get(list, i));
    if (list && !json_equal(kept, list))
        patch_set(work->steps, id, "bake", field, json_incref(kept));
    json_decref(kept);
}

static void forget(const doc_deletion *work, json_t *gone)
{
    json_t *referrers = doc_referrers(work->doc, gone);
    const char **ids = doc_json_keys(referrers);
    for (const char **id = ids; *id; id++) {
        json_t *values = doc_entity_values(work->doc, *id);
        for (const char *const *field = SCRIM_NAMES("bodies", "joints"); *field; field++)
            forget_in_list(work, gone, *id, *field, json_object_get(json_object_get(values, "bake"), *field));
        json_decref(values);
    }
    free(ids);
    json_decref(referrers);
}

static void forget_deleted(const doc_deletion *work)
{
    forget(work, work->ids);
}

static bool delete_if_loose(const doc_deletion *work, const char *id, const json_t *values)
{
    for (const char *const *component = SCRIM_NAMES("joint", "cable"); *component; component++)
        for (const char *const *field = SCRIM_NAMES("body", "to"); *field; field++) {
            const json_t *end = json_object_get(json_object_get(values, *component), *field);
            if (!is_among(work->ids, end))
                continue;
            patch_destroy(work->steps, id);
            problems_add(work->found, LOG_WARNING, "%s/%s/%s: \"%s\" is deleted, and so is the %s", id, *component,
                         *field, json_string_value(end), *component);
            return true;
        }
    return false;
}

static void unjoin(const doc_deletion *work)
{
    json_t *gone = json_copy(work->ids), *referrers = doc_referrers(work->doc, work->ids);
    const char **ids = doc_json_keys(referrers);
    for (const char **id = ids; *id; id++) {
        json_t *values = doc_entity_values(work->doc, *id);
        if (delete_if_loose(work, *id, values))
            json_object_set(gone, *id, values);
        json_decref(values);
    }
    forget(work, gone);
    free(ids);
    json_decref(referrers);
    json_decref(gone);
}

void unjoining_install(document *doc)
{
    doc_add_deletion_rule(doc, (doc_deletion_rule){COMPONENT(rigid_body), unjoin});
    doc_add_deletion_rule(doc, (doc_deletion_rule){COMPONENT(joint), forget_deleted});
    doc_add_deletion_rule(doc, (doc_deletion_rule){COMPONENT(cable), forget_deleted});
}
