#include <math.h>

#include "base/shared.h"
#include "values/reader.h"

static const char *type_name(const scrim_field *field)
{
    static const char *const meanings[] = {
        [SCRIM_COLOR] = "color", [SCRIM_PATH] = "path",   [SCRIM_ADDRESS] = "address", [SCRIM_JSON] = "json",
        [SCRIM_MAP] = "map",     [ECS_CURVES] = "curves", [ECS_TUPLE] = "tuple",       [ECS_QUAD] = "quad"};
    static const char *const types[] = {
        [SCRIM_BOOL] = "bool",           [SCRIM_INT32] = "integer", [SCRIM_INT64] = "integer", [SCRIM_FLOAT] = "number",
        [SCRIM_DOUBLE] = "number",       [SCRIM_RATE] = "rate",     [SCRIM_TEXT] = "text",     [SCRIM_LIST] = "list",
        [SCRIM_REFERENCE] = "reference", [SCRIM_RECORD] = "record"};
    return field->choices ? "choice" : field->meaning ? meanings[field->meaning] : types[field->type];
}

static json_t *names_json(const char *const *names)
{
    json_t *list = json_array();
    for (; *names; names++)
        json_array_append_new(list, json_string(*names));
    return list;
}

static void set_flag(json_t *object, const char *name, bool flag)
{
    if (flag)
        json_object_set_new(object, name, json_true());
}

static json_t *fields_json(const scrim_world *world, const scrim_field *fields, uint32_t count, const void *defaults);
static json_t *field_json(const scrim_world *world, const scrim_field *field, const void *defaults);

static json_t *item_json(const scrim_world *world, const scrim_field *list)
{
    const scrim_field *item = list->fields;
    problems none = {0};
    reader in = {.world = world, .found = &none, .block = shared_create(item->bytes, NULL)};
    read_default(&in, item, in.block);
    json_t *result = field_json(world, list->meaning == SCRIM_MAP ? &item->fields[1] : item, in.block);
    shared_release(in.block);
    free(in.address.data);
    return result;
}

static json_t *field_json(const scrim_world *world, const scrim_field *field, const void *defaults)
{
    json_t *line = json_pack("{s:s, s:o*, s:b, s:s*, s:s*, s:s*}", "type", type_name(field), "default",
                             value_write(world, field, defaults), "live", field->live, "help", field->help, "unit",
                             field->unit, "target", field->target);
    if (field->min < field->max && isfinite(field->min))
        json_object_set_new(line, "min", doc_json_number(field->min));
    if (field->min < field->max && isfinite(field->max))
        json_object_set_new(line, "max", doc_json_number(field->max));
    if (ecs_field_axes(field) > 1 && field->meaning != ECS_QUAD)
        json_object_set_new(line, "length", json_integer(ecs_field_axes(field)));
    if (field->choices)
        json_object_set_new(line, "choices", names_json(field->choices));
    set_flag(line, "optional", field->optional);
    set_flag(line, "unique", field->unique);
    set_flag(line, "owned", field->owned);
    set_flag(line, "flat", field->flat);
    if (field->type == SCRIM_RECORD)
        json_object_set_new(
            line, "fields",
            fields_json(world, field->fields, field->field_count, (const char *)defaults + field->offset));
    else if (field->type == SCRIM_LIST && field->meaning != ECS_CURVES)
        json_object_set_new(line, "items", item_json(world, field));
    return line;
}

static json_t *fields_json(const scrim_world *world, const scrim_field *fields, uint32_t count, const void *defaults)
{
    json_t *table = json_object();
    for (uint32_t i = 0; i < count; i++) {
        json_t *line = field_json(world, &fields[i], defaults);
        json_object_set_new(line, "order", json_integer(i));
        json_object_set_new(table, fields[i].name, line);
    }
    return table;
}

/* What a file gets with the component: neither passing state nor the engine's own. */
static void add_needs(const scrim_world *world, const scrim_component_desc *desc, json_t *list)
{
    for (const char *const *name = desc->needs; *name; name++) {
        const ecs_type *needed = ecs_type_of(world, ecs_component_for_users(world, *name));
        if (needed && !needed->desc.passing)
            json_array_append_new(list, json_string(*name));
    }
}

static json_t *requirements_json(const scrim_world *world, const scrim_component_desc *desc)
{
    json_t *list = json_array();
    add_needs(world, desc, list);
    for (const scrim_role *role = desc->implements; role->interface_name; role++)
        add_needs(world, &ecs_type_of(world, scrim_component_find(world, role->interface_name))->desc, list);
    return list;
}

json_t *value_schema(const scrim_world *world)
{
    json_t *components = json_object(), *interfaces = json_object();
    for (scrim_component each = {1}; each.id < ecs_type_limit(world); each.id++) {
        const ecs_type *type = ecs_type_of(world, each);
        if (!type || type->derived || type->desc.passing)
            continue;
        const scrim_component_desc *desc = &type->desc;
        json_t *roles = json_array();
        for (const scrim_role *role = desc->implements; role->interface_name; role++)
            json_array_append_new(roles, json_string(role->interface_name));
        json_t *entry = json_pack("{s:s*, s:o, s:o}", "help", desc->help, "requires", requirements_json(world, desc),
                                  "implements", roles);
        if (desc->is_interface)
            json_object_set_new(entry, "exclusive", json_boolean(desc->exclusive));
        else
            json_object_set_new(entry, "fields", fields_json(world, desc->fields, desc->field_count, type->defaults));
        set_flag(entry, "show_only", type->root_only);
        set_flag(entry, "transient_only", type->fleeting);
        if (type->preset.component)
            json_object_set_new(
                entry, "presets",
                json_pack("{s:{s:s}}", type->preset.component, type->preset.field, type->preset.choice));
        json_object_set_new(desc->is_interface ? interfaces : components, desc->name, entry);
    }
    return json_pack("{s:o, s:o}", "components", components, "interfaces", interfaces);
}
