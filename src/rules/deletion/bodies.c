#include "deletion.h"

/* Null keeps the others in their places, which are those of the file's records. */
static void forget_in_bake(const doc_deletion *work, const char *id, const json_t *values, void *gone)
{
    for (const char *const *field = SCRIM_NAMES("bodies", "joints"); *field; field++) {
        const json_t *list = deletion_field(values, "bake", *field);
        json_t *kept = json_array();
        for (size_t i = 0; i < json_array_size(list); i++)
            json_array_append(kept,
                              deletion_names(gone, json_array_get(list, i)) ? json_null() : json_array_get(list, i));
        if (list && !json_equal(kept, list))
            patch_set(work->steps, id, "bake", *field, json_incref(kept));
        json_decref(kept);
    }
}

static void delete_if_loose(const doc_deletion *work, const char *id, const json_t *values, void *gone)
{
    for (const char *const *component = SCRIM_NAMES("joint", "cable"); *component; component++)
        for (const char *const *field = SCRIM_NAMES("body", "to"); *field; field++) {
            const json_t *end = deletion_field(values, *component, *field);
            if (!deletion_names(work->ids, end))
                continue;
            patch_destroy(work->steps, id);
            problems_add(work->found, LOG_WARNING, "%s/%s/%s: \"%s\" is deleted, and so is the %s", id, *component,
                         *field, json_string_value(end), *component);
            json_object_set_new(gone, id, json_true());
            return;
        }
}

void deletion_unjoin(const doc_deletion *work)
{
    json_t *gone = json_copy(work->ids);
    deletion_visit_referrers(work, work->ids, delete_if_loose, gone);
    deletion_visit_referrers(work, gone, forget_in_bake, gone);
    json_decref(gone);
}

void deletion_unbake(const doc_deletion *work)
{
    deletion_visit_referrers(work, work->ids, forget_in_bake, work->ids);
}
