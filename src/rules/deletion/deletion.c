#include "deletion.h"

#include "chain_edits.h"
#include "show/components.h"

void deletion_install(document *doc)
{
    static const doc_deletion_rule rules[] = {
        {{COMPONENT_screen}, deletion_unroute},         {{COMPONENT_transform}, deletion_unparent},
        {{COMPONENT_output}, deletion_delete_surfaces}, {{COMPONENT_screen}, deletion_hide_surfaces},
        {{COMPONENT_rigid_body}, deletion_unjoin},      {{COMPONENT_joint}, deletion_unbake},
        {{COMPONENT_cable}, deletion_unbake},           {{COMPONENT_effect}, chains_close_gaps},
    };
    for (size_t i = 0; i < COUNT_OF(rules); i++)
        doc_add_deletion_rule(doc, rules[i]);
}

void deletion_visit_referrers(const doc_deletion *work, json_t *ids, referrer_visitor *visit, void *context)
{
    json_t *referrers = doc_referrers(work->doc, ids);
    const char **sorted = doc_json_keys(referrers);
    for (const char **id = sorted; *id; id++) {
        json_t *values = doc_entity_values(work->doc, *id);
        visit(work, *id, values, context);
        json_decref(values);
    }
    free(sorted);
    json_decref(referrers);
}

json_t *deletion_field(const json_t *values, const char *component, const char *field)
{
    return json_object_get(json_object_get(values, component), field);
}

bool deletion_names(const json_t *ids, const json_t *reference)
{
    return json_is_string(reference) && json_object_get(ids, json_string_value(reference));
}

void deletion_report_disabled(const doc_deletion *work, const char *id)
{
    if (!work->report)
        return;
    if (!json_object_get(work->report, "disabled"))
        json_object_set_new(work->report, "disabled", json_array());
    json_array_append_new(json_object_get(work->report, "disabled"), json_string(id));
}
