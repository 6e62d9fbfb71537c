#include "doc/edits.h"
#include "model/model.h"

static void merge_component(json_t *steps, const char *id, const char *name, json_t *merge, const json_t *set,
                            const json_t *values)
{
    if (json_is_null(merge)) {
        patch_unset(steps, id, name, NULL);
        return;
    }
    const json_t *old = json_object_get(set, name);
    if (!json_is_object(merge) || !json_is_object(old))
        patch_set(steps, id, name, NULL, json_is_object(merge) ? json_object() : json_incref(merge));
    const char *field;
    json_t *value;
    json_object_foreach (merge, field, value) {
        if (json_is_null(value))
            patch_unset(steps, id, name, field);
        else
            patch_set(steps, id, name, field,
                      doc_json_merge(json_object_get(json_object_get(values, name), field), value));
    }
}

static void merge_entity(const document *self, json_t *steps, const char *id, json_t *merge, const json_t *set)
{
    json_t *values = doc_entity_values(self, id), *fields;
    const char *name;
    json_object_foreach (merge, name, fields)
        merge_component(steps, id, name, fields, set, values);
    json_decref(values);
}

bool doc_merge_steps(const document *self, json_t *merge, const char *transient_author, json_t *steps,
                     scrim_status *status)
{
    if (!json_is_object(merge))
        return status_fail(status, "a patch must be an object of entities by id");
    const json_t *target = transient_author ? json_object_get(self->overlays, transient_author) : self->entities;
    const char *id;
    json_t *entity;
    json_object_foreach (merge, id, entity) {
        const json_t *set = json_object_get(target, id);
        bool exists = set || json_object_get(self->entities, id) || (transient_author && text_equal(id, DOC_ROOT_ID));
        if (json_is_null(entity) && exists)
            patch_destroy(steps, id);
        else if (json_is_object(entity) && exists)
            merge_entity(self, steps, id, entity, set);
        else if (json_is_object(entity))
            patch_create(steps, id, doc_json_merge(NULL, entity));
        else if (!json_is_null(entity))
            return status_fail(status, "%s: an entity must be an object of components, or null to delete it", id);
    }
    return true;
}
