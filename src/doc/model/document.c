/* Making, loading and reading a document. */
#include "model/model.h"

#include "ecs/names.h"
#include "model/steps.h"
#include "values/rewrite.h"

document *doc_create(const doc_desc *desc)
{
    document *self = NEW(document);
    *self = (document){.world = scrim_world_create(),
                       .folder = text_copy(desc->folder ? desc->folder : "."),
                       .format = desc->format ? desc->format : &format_today,
                       .root_values = desc->root_component ? json_pack("{s:{}}", desc->root_component) : json_object(),
                       .entities = json_object(),
                       .others = json_object(),
                       .overlays = json_object()};
    ecs_names_install(self->world);
    templates_install(self->world);
    return self;
}

void doc_destroy(document *self)
{
    if (!self)
        return;
    history_finish(&self->past);
    ARRAY_FREE(self->deletion_rules);
    ARRAY_FREE(self->totals);
    record_free_all(self);
    templates_finish(&self->templates);
    json_decref(self->root_values);
    json_decref(self->entities);
    json_decref(self->others);
    json_decref(self->overlays);
    json_decref(self->declared);
    json_decref(self->followed);
    scrim_world_destroy(self->world);
    free(self->folder);
    free(self);
}

scrim_world *doc_world(const document *self)
{
    return self->world;
}

const char *doc_folder(const document *self)
{
    return self->folder;
}

const file_format *doc_format(const document *self)
{
    return self->format;
}

void doc_set_recorder(document *self, doc_recorder recorder)
{
    self->recorder = recorder;
}

void doc_add_deletion_rule(document *self, doc_deletion_rule rule)
{
    ARRAY_PUSH(self->deletion_rules, rule);
}

void doc_keep_others(document *self, json_t *root, problems *found)
{
    json_object_clear(self->others);
    const char *key;
    json_t *value;
    json_object_foreach (root, key, value) {
        if (text_equal(key, "scrim") || text_equal(key, "entities"))
            continue;
        problems_add(found, LOG_WARNING, "%s: unknown at the top of a show file; the nearest is \"entities\"", key);
        json_object_set(self->others, key, value);
    }
}

void doc_load(document *self, json_t *root, problems *found)
{
    scrim_status status;
    if (!limits_admit_entities(self, json_object_size(json_object_get(root, "entities")), &status)) {
        problems_add(found, LOG_ERROR, "%s", status.message);
        json_object_clear(json_object_get(root, "entities"));
    }
    doc_keep_others(self, root, found);
    declared_follow(self, json_object_get(root, "entities"), found);
    rewriter cleaner = rewriter_to_clean(self->world);
    const char *id;
    json_t *components;
    json_object_foreach (json_object_get(root, "entities"), id, components) {
        if (!patch_id_is_valid(id, &status) || !step_value_is_shallow(id, components, 0, &status)) {
            problems_add(found, LOG_ERROR, "%s", status.message);
        } else if (!json_is_object(components)) {
            problems_add(found, LOG_ERROR, "%s: an entity must be an object of components", id);
        } else {
            json_object_set_new(self->entities, id, rewrite_entity(&cleaner, components));
            record_touch(self, record_for(self, id), false);
        }
    }
    record_touch(self, record_for(self, DOC_ROOT_ID), false);
    self->type_revision = ecs_type_revision(self->world);
    self->templates = templates_load(self, found);
    project_pending(self, found);
    record_collect(self);
}

void doc_follow_tables(document *self, problems *found)
{
    declared_follow(self, self->entities, found);
    if (self->type_revision == ecs_type_revision(self->world))
        return;
    self->type_revision = ecs_type_revision(self->world);
    record_touch_all(self, true);
    project_pending(self, found);
    record_collect(self);
}

json_t *doc_entities(const document *self)
{
    return self->entities;
}

json_t *doc_entity_values(const document *self, const char *id)
{
    return project_values(self, id, false, NULL);
}

/* What no table knows stays as it was given. */
static json_t *effective_component(const scrim_world *world, const ecs_type *type, const void *value, json_t *given)
{
    json_t *fields = json_is_object(given) ? json_copy(given) : json_object();
    for (uint32_t i = 0; i < type->desc.field_count; i++) {
        const scrim_field *field = &type->desc.fields[i];
        json_t *written = value_write(world, field, value);
        if (written && !*field->name) {
            json_decref(fields);
            return written;
        }
        if (written)
            json_object_set_new(fields, field->name, written);
    }
    return fields;
}

static json_t *effective_entity(const scrim_world *world, const record *subject)
{
    json_t *components = json_copy(subject->values);
    for (scrim_component each = {0}; (each = ecs_next_component(world, subject->entity, each)).id;) {
        const ecs_type *type = ecs_type_of(world, each);
        if (!type->derived)
            json_object_set_new(components, type->desc.name,
                                effective_component(world, type, scrim_get(world, subject->entity, each),
                                                    json_object_get(subject->values, type->desc.name)));
    }
    return components;
}

json_t *doc_effective_entities(const document *self)
{
    json_t *entities = json_object();
    const record *each;
    for (size_t cursor = 0; (each = map_next(&self->records, &cursor));)
        if (each->values && !prototype_is(each->id))
            json_object_set_new(entities, each->id, effective_entity(self->world, each));
    return entities;
}

json_t *doc_effective_entity(const document *self, const char *id)
{
    const record *found = map_get(&self->records, id);
    return found && found->values && !prototype_is(id) ? effective_entity(self->world, found) : NULL;
}

char *doc_text(const document *self, const json_t *entities)
{
    return format_write(self->format, entities, self->others);
}
