/* The part of the public API that needs JSON. */
#include <math.h>
#include <string.h>

#include "base/shared.h"
#include "values/reader.h"

/* Looks for the mistakes that would otherwise show only once a value is null, or a list has items. */
static void try_defaults(reader *in, const scrim_field *fields, uint32_t count)
{
    for (const scrim_field *field = fields; field < fields + count; field++) {
        size_t before = reader_enter(in, field->name);
        bool number = field->type >= SCRIM_INT32 && field->type <= SCRIM_DOUBLE;
        bool has_minimum = field->min < field->max ? fabs(field->min) < 1e6 : field->meaning == SCRIM_COLOR;
        if (field->optional && number && (field->choices || !has_minimum))
            problems_add(in->found, LOG_ERROR, "%s: an optional number needs a range, as null is held as min - 1",
                         in->address.data);
        if (field->type == SCRIM_LIST && field->field_count) {
            in->block = shared_create(field->fields->bytes, NULL);
            read_default(in, field->fields, in->block);
            shared_release(in->block);
            in->block = NULL;
        }
        if (field->field_count)
            try_defaults(in, field->fields, field->field_count);
        text_truncate(&in->address, before);
    }
}

ecs_type *value_type_create(const scrim_world *world, const scrim_component_desc *desc, scrim_status *status)
{
    ecs_type *type = ecs_type_create(desc, status);
    if (!type)
        return NULL;
    problems found = {0};
    reader in = {.world = world, .found = &found};
    text_add_format(&in.address, "the default of %s", type->desc.name);
    for (uint32_t i = 0; i < type->desc.field_count; i++) {
        size_t before = reader_enter(&in, type->desc.fields[i].name);
        read_default(&in, &type->desc.fields[i], type->defaults);
        text_truncate(&in.address, before);
    }
    if (type->desc.field_count)
        try_defaults(&in, type->desc.fields, type->desc.field_count);
    if (!problems_pass(&found, status)) {
        shared_release(type);
        type = NULL;
    }
    problems_finish(&found);
    free(in.address.data);
    return type;
}

scrim_component scrim_component_register(scrim_world *world, const scrim_component_desc *desc, scrim_status *status)
{
    ecs_type *type = ecs_world_is_given(world, status) ? value_type_create(world, desc, status) : NULL;
    if (!type)
        return (scrim_component){0};
    const ecs_type *old = ecs_type_of(world, scrim_component_find(world, type->desc.name));
    if (old && (old->built_in || old->derived)) {
        status_set(status, "%s is one of Scrim's own components, and cannot be replaced", type->desc.name);
        shared_release(type);
        return (scrim_component){0};
    }
    return ecs_type_install(world, type, (scrim_component){0}, status);
}

bool scrim_set_field(scrim_world *world, scrim_entity entity, scrim_component component, const char *field,
                     const char *json, scrim_status *status)
{
    if (!ecs_world_is_given(world, status))
        return false;
    const ecs_type *type = ecs_type_of(world, component);
    const void *current = scrim_get(world, entity, component);
    if (!current || !field || !json)
        return status_fail(status, "it needs an entity with that component, a field and a value");
    const scrim_field *line = ecs_field_find(type->desc.fields, type->desc.field_count, field);
    if (!line)
        return status_fail(status, "%s has no field \"%s\"", type->desc.name, field);
    json_t *given = doc_json_parse(json, strlen(json), field, status);
    if (!given)
        return false;

    problems found = {0};
    reader in = {.world = world, .found = &found};
    text_add_format(&in.address, "%s/%s", type->desc.name, field);
    void *value = memory_zeroed(type->desc.bytes);
    ecs_type_assign(type, value, current);
    if (line->type == SCRIM_REFERENCE && !json_is_null(given))
        reader_refuse(&in, given, "null, or set through its pointer");
    else
        read_value(&in, line, given, value);
    bool good = problems_pass(&found, status);
    if (good && type->desc.check && type->desc.check(value, status))
        good = status_prefix(status, "%s", in.address.data);
    void *target = good ? scrim_modify(world, entity, component) : NULL;
    if (target)
        ecs_type_assign(type, target, value);
    else if (good)
        good = status_fail(status, "%s is read-only here", type->desc.name);

    ecs_type_release_values(type, value);
    free(value);
    problems_finish(&found);
    free(in.address.data);
    json_decref(given);
    return good;
}
