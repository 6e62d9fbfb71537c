/* The warnings that reading the whole document again would give, found without changing it. */
#include "model/model.h"

#include "values/reader.h"

static void review_component(const document *self, const record *subject, const char *name, const json_t *fields,
                             reader *in)
{
    const scrim_component component = ecs_component_for_users(self->world, name);
    const ecs_type *type = ecs_type_of(self->world, component);
    if (!type) {
        project_warn_of_unknown(self->world, subject->id, name, in->found);
        return;
    }
    /* With no links, references read as null, so that a table's own check may fail where it did not. */
    problems *found = in->found, unlinked = {0};
    in->found = &unlinked;
    void *value = read_component(in, type, fields);
    in->found = found;
    ARRAY_EACH (each, unlinked.list)
        if (each->level == LOG_WARNING)
            problems_add(found, LOG_WARNING, "%s", each->text);
    problems_finish(&unlinked);
    prepare_review(self, subject, component, found);
    project_warn_of_idle_curves(self, subject, type, value, found);
    ecs_type_release_values(type, value);
    free(value);
}

static void review_record(const document *self, const record *subject, reader *in)
{
    text_truncate(&in->address, 0);
    text_add(&in->address, subject->id);
    json_t *values = project_values(self, subject->id, false, in->found), *fields;
    const char *name;
    json_object_foreach (values, name, fields)
        review_component(self, subject, name, fields, in);
    json_decref(values);
}

void doc_review(const document *self, problems *found)
{
    reader in = {.world = self->world, .found = found};
    const record *each;
    for (size_t cursor = 0; (each = map_next(&self->records, &cursor));) {
        if (each->values && each->lasting)
            review_record(self, each, &in);
        rules_check_references_to(self, each, found);
    }
    free(in.address.data);
}
