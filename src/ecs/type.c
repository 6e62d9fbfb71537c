#include "ecs/type.h"

#include <string.h>

#include "base/memory.h"
#include "base/shared.h"
#include "base/text.h"
#include "ecs/descriptor.h"
#include "field.h"

enum { MAX_NESTING = 8, MAX_FIELDS = 4096 };

typedef struct copier {
    ecs_type *type;
    uint32_t field_count; /* so far, at every depth */
    scrim_status *status;
} copier;

static const char *copy_text(ecs_type *type, const char *text)
{
    return text ? shared_attach_text(type, text) : NULL;
}

static const char *const *copy_names(ecs_type *type, const char *const *names)
{
    size_t count = 0;
    while (names && names[count])
        count++;
    const char **copy = shared_attach(type, (count + 1) * sizeof *copy);
    for (size_t i = 0; i < count; i++)
        copy[i] = copy_text(type, names[i]);
    return copy;
}

static const scrim_role *copy_roles(ecs_type *type, const scrim_role *roles)
{
    size_t count = 0;
    while (roles && roles[count].interface_name)
        count++;
    scrim_role *copy = shared_attach(type, (count + 1) * sizeof *copy);
    for (size_t i = 0; i < count; i++)
        copy[i] = (scrim_role){copy_text(type, roles[i].interface_name), roles[i].methods};
    return copy;
}

static void copy_field_texts(ecs_type *type, scrim_field *field)
{
    field->name = copy_text(type, field->name);
    field->initial = copy_text(type, field->initial);
    field->unit = copy_text(type, field->unit);
    field->help = copy_text(type, field->help);
    field->target = copy_text(type, field->target);
    field->choices = field->choices ? copy_names(type, field->choices) : NULL;
}

/* Points `table` at a deep copy of what it points at. */
static bool copy_fields(copier *copying, const scrim_field **table, uint32_t count, int depth)
{
    const char *given = (const char *)*table;
    *table = NULL;
    if (!count)
        return true;
    if (depth > MAX_NESTING)
        return status_fail(copying->status, "it is nested more than %d deep", MAX_NESTING);
    if (count > MAX_FIELDS - copying->field_count)
        return status_fail(copying->status, "a component may have at most %d fields", MAX_FIELDS);
    copying->field_count += count;

    scrim_field *fields = shared_attach(copying->type, count * sizeof *fields);
    *table = fields;
    for (uint32_t i = 0; i < count; i++) {
        scrim_field *field = &fields[i];
        if (!ecs_descriptor_read(field, sizeof *field, offsetof(scrim_field, meaning), given, copying->status))
            return status_prefix(copying->status, "field %u", i + 1);
        uint32_t stride;
        memcpy(&stride, given, sizeof stride);
        given += stride;
        copy_field_texts(copying->type, field);
        if (!copy_fields(copying, &field->fields, field->field_count, depth + 1))
            return status_prefix(copying->status, "field \"%s\"", field->name ? field->name : "");
    }
    return true;
}

/* Returns how many there are now. `offsets` may be null, to count them. */
static uint32_t list_long_values(const scrim_field *fields, uint32_t count, uint32_t base, uint32_t *offsets,
                                 uint32_t found)
{
    for (uint32_t i = 0; i < count; i++) {
        const scrim_field *field = &fields[i];
        if (field->type == SCRIM_RECORD) {
            found = list_long_values(field->fields, field->field_count, base + field->offset, offsets, found);
        } else if (field->type == SCRIM_TEXT || field->type == SCRIM_LIST) {
            if (offsets)
                offsets[found] = base + field->offset;
            found++;
        }
    }
    return found;
}

static void lay_out_values(ecs_type *type)
{
    const scrim_component_desc *desc = &type->desc;
    type->defaults = shared_attach(type, desc->bytes);
    uint32_t count = list_long_values(desc->fields, desc->field_count, 0, NULL, 0);
    uint32_t *offsets = shared_attach(type, count * sizeof *offsets);
    type->long_count = list_long_values(desc->fields, desc->field_count, 0, offsets, 0);
    type->long_offsets = offsets;
}

static bool copy_table(ecs_type *type, scrim_status *status)
{
    scrim_component_desc *desc = &type->desc;
    desc->name = copy_text(type, desc->name);
    desc->help = copy_text(type, desc->help);
    desc->needs = copy_names(type, desc->needs);
    desc->implements = copy_roles(type, desc->implements);
    if (strchr(desc->name, '/'))
        return status_fail(status, "a name cannot have '/'");
    if (desc->bytes > ECS_MOST_COMPONENT_BYTES)
        return status_fail(status, "it has %u bytes, and the most is %d", desc->bytes, ECS_MOST_COMPONENT_BYTES);
    if (desc->is_interface && (desc->bytes || desc->field_count))
        return status_fail(status, "an interface has no data");
    return copy_fields(&(copier){.type = type, .status = status}, &desc->fields, desc->field_count, 1) &&
           ecs_fields_check(desc->fields, desc->field_count, desc->bytes, status);
}

static bool describe(ecs_type *type, const scrim_component_desc *given, scrim_status *status)
{
    if (!ecs_descriptor_read(&type->desc, sizeof type->desc, offsetof(scrim_component_desc, help), given, status))
        return status_prefix(status, "a component");
    if (!type->desc.name || !type->desc.name[0])
        return status_fail(status, "a component has no name");
    return copy_table(type, status) || status_prefix(status, "component \"%s\"", type->desc.name);
}

static void type_finish(void *block)
{
    const ecs_type *type = block;
    ecs_type_release_values(type, type->defaults);
}

ecs_type *ecs_type_create(const scrim_component_desc *desc, scrim_status *status)
{
    ecs_type *type = shared_create(sizeof *type, type_finish);
    if (!describe(type, desc, status)) {
        shared_release(type);
        return NULL;
    }
    lay_out_values(type);
    return type;
}

bool ecs_type_implements(const ecs_type *type, const char *interface_name)
{
    for (const scrim_role *role = type->desc.implements; role->interface_name; role++)
        if (text_equal(role->interface_name, interface_name))
            return true;
    return false;
}
