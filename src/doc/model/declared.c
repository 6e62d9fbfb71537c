#include "doc/declared.h"

#include <string.h>

#include "base/shared.h"
#include "model/model.h"
#include "values/declaration.h"
#include "values/reader.h"

#define DECLARED "declared"

enum { MOST_DECLARED = 256 };

typedef struct declared_table {
    const char *name, *table;
} declared_table;

typedef struct declared_component {
    scrim_list tables;
} declared_component;

static const scrim_field table_fields[] = {
    SCRIM_FIELD(declared_table, name),
    SCRIM_FIELD(declared_table, table, .meaning = SCRIM_JSON),
};

static const scrim_field declared_fields[] = {
    {.size = sizeof(scrim_field),
     .name = "",
     .bytes = sizeof(scrim_list),
     .type = SCRIM_LIST,
     .meaning = SCRIM_MAP,
     SCRIM_ITEMS(declared_table, SCRIM_FIELDS(table_fields)),
     .help = "Each component's help and fields, as the schema gives them."},
};

static const char *check_tables(const scrim_world *world, scrim_entity entity, scrim_status *status)
{
    const declared_component *own = scrim_get(world, entity, scrim_component_find(world, DECLARED));
    const declared_table *tables = own->tables.items;
    for (size_t i = 0; i < own->tables.count; i++) {
        json_t *table = doc_json_parse(tables[i].table, strlen(tables[i].table), tables[i].name, status);
        const ecs_type *type = table ? declaration_read(world, tables[i].name, table, status) : NULL;
        bool good =
            type && (i < MOST_DECLARED || status_fail(status, "a show can declare %d components", MOST_DECLARED));
        shared_release(type);
        json_decref(table);
        if (!good)
            return tables[i].name;
    }
    return NULL;
}

void doc_allow_declarations(document *self)
{
    static const scrim_component_desc desc =
        SCRIM_COMPONENT(declared_component, .name = DECLARED, SCRIM_FIELDS(declared_fields),
                        .help = "Components that other programs have added to this show.");
    ecs_type *type = value_type_create(self->world, &desc, NULL);
    type->built_in = type->show_wide = type->root_only = true;
    type->check_entity = check_tables;
    ecs_type_install(self->world, type, (scrim_component){0}, NULL);
    self->declared = json_object();
}

static bool is_free(const document *self, const char *name, scrim_status *status)
{
    return !scrim_component_find(self->world, name).id || json_object_get(self->declared, name) ||
           status_fail(status, "\"%s\" is a component of Scrim's or of a plugin's, and cannot be declared", name);
}

static json_t *tables_in(const json_t *entities)
{
    return json_object_get(json_object_get(entities, DOC_ROOT_ID), DECLARED);
}

void declared_follow(document *self, const json_t *entities, problems *found)
{
    json_t *tables = tables_in(entities), *table;
    if (!self->declared || tables == self->followed)
        return;
    json_decref(self->followed);
    self->followed = json_incref(tables);
    const char *name;
    json_object_foreach (tables, name, table) {
        scrim_status status;
        if (json_equal(table, json_object_get(self->declared, name)))
            continue;
        if (!is_free(self, name, &status)) {
            problems_add(found, LOG_WARNING, DOC_ROOT_ID "/" DECLARED "/%s: %s", name, status.message);
            continue;
        }
        ecs_type *type = declaration_read(self->world, name, table, NULL); /* check_tables() tells of a wrong one */
        if (type && ecs_type_install(self->world, type, (scrim_component){0}, NULL).id)
            json_object_set(self->declared, name, table);
    }
}

static void check_values(const document *self, const ecs_type *type, json_t *by_name, problems *found)
{
    reader in = {.world = self->world, .found = found};
    const char *name;
    json_t *values;
    json_object_foreach (by_name, name, values) {
        const json_t *given = json_object_get(values, type->desc.name);
        if (!given)
            continue;
        text_truncate(&in.address, 0);
        text_add(&in.address, name);
        void *value = read_component(&in, type, given);
        ecs_type_release_values(type, value);
        free(value);
    }
    free(in.address.data);
}

bool declared_fit(const document *self, scrim_status *status)
{
    json_t *tables = tables_in(self->entities), *table;
    if (!self->declared || tables == self->followed)
        return true;
    problems found = {0};
    const char *name;
    json_object_foreach (tables, name, table) {
        const bool is_new = !json_equal(table, json_object_get(self->declared, name)) && is_free(self, name, NULL);
        const ecs_type *type = is_new ? declaration_read(self->world, name, table, NULL) : NULL;
        if (!type)
            continue;
        check_values(self, type, self->entities, &found);
        check_values(self, type, self->templates.by_name, &found);
        shared_release(type);
    }
    const bool good =
        problems_pass(&found, status) || status_prefix(status, "the show has values that do not fit this table");
    problems_finish(&found);
    return good;
}

bool doc_declare(document *self, const char *name, json_t *table, problems *warnings, scrim_status *status)
{
    const ecs_type *type = is_free(self, name, status) ? declaration_read(self->world, name, table, status) : NULL;
    if (!type)
        return false;
    shared_release(type);
    patch edit = {.steps = json_array(), .permanent = true};
    if (!json_object_get(self->entities, DOC_ROOT_ID))
        patch_create(edit.steps, DOC_ROOT_ID, json_object());
    patch_set(edit.steps, DOC_ROOT_ID, DECLARED, name, json_incref(table));
    const bool good = doc_apply(self, &edit, warnings, status);
    json_decref(edit.steps);
    problems known = {0};
    doc_follow_tables(self, &known);
    problems_finish(&known);
    return good;
}
