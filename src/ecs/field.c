#include "field.h"

#include <stdalign.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"

static const struct {
    const char *name;
    uint32_t bytes, alignment;
} layouts[] = {
    [SCRIM_BOOL] = {"a bool", sizeof(bool), alignof(bool)},
    [SCRIM_INT32] = {"one to four int32_t", sizeof(int32_t), alignof(int32_t)},
    [SCRIM_INT64] = {"an int64_t", sizeof(int64_t), alignof(int64_t)},
    [SCRIM_FLOAT] = {"one to four floats", sizeof(float), alignof(float)},
    [SCRIM_DOUBLE] = {"a double", sizeof(double), alignof(double)},
    [SCRIM_RATE] = {"a scrim_rate", sizeof(scrim_rate), alignof(scrim_rate)},
    [SCRIM_TEXT] = {"a pointer to text", sizeof(char *), alignof(char *)},
    [SCRIM_REFERENCE] = {"a scrim_entity", sizeof(scrim_entity), alignof(scrim_entity)},
    [SCRIM_LIST] = {"a scrim_list", sizeof(scrim_list), alignof(scrim_list)},
    [SCRIM_RECORD] = {"a record", 0, 1},
};

const scrim_field *ecs_field_find(const scrim_field *fields, uint32_t count, const char *name)
{
    for (uint32_t i = 0; i < count; i++)
        if (text_equal(fields[i].name, name))
            return &fields[i];
    return NULL;
}

int ecs_field_axes(const scrim_field *field)
{
    if (field->type != SCRIM_FLOAT && field->type != SCRIM_INT32)
        return 1;
    if (field->meaning == ECS_QUAD)
        return 8;
    return (int)CLAMP(field->bytes / layouts[field->type].bytes, 1, 4);
}

static uint32_t alignment_of(const scrim_field *field)
{
    uint32_t alignment = layouts[field->type].alignment;
    for (uint32_t i = 0; field->type == SCRIM_RECORD && i < field->field_count; i++) {
        uint32_t inner = alignment_of(&field->fields[i]);
        alignment = MAX(alignment, inner);
    }
    return alignment;
}

static bool holds_long_values(const scrim_field *field)
{
    for (uint32_t i = 0; field->type == SCRIM_RECORD && i < field->field_count; i++)
        if (holds_long_values(&field->fields[i]))
            return true;
    return field->type == SCRIM_TEXT || field->type == SCRIM_LIST;
}

static bool is_map(const scrim_field *field)
{
    if (field->type != SCRIM_LIST)
        return false;
    const scrim_field *item = field->fields;
    return item->type == SCRIM_RECORD && item->field_count >= 2 && item->fields[0].type == SCRIM_TEXT;
}

static bool check_meaning(const scrim_field *field, scrim_status *status)
{
    switch ((int)field->meaning) {
    case SCRIM_PLAIN:
        return true;
    case SCRIM_COLOR:
        return (field->type == SCRIM_FLOAT && ecs_field_axes(field) == 4) ||
               status_fail(status, "a colour must be four floats");
    case ECS_QUAD:
        return field->type == SCRIM_FLOAT || status_fail(status, "a quad must be eight floats");
    case SCRIM_PATH:
    case SCRIM_ADDRESS:
    case SCRIM_JSON:
        return field->type == SCRIM_TEXT || status_fail(status, "a path, an address or JSON must be text");
    case SCRIM_MAP:
        return is_map(field) || status_fail(status, "a map must be a list of records of a text and a value");
    case ECS_CURVES:
        return field->type == SCRIM_LIST || status_fail(status, "curves must be a list");
    case ECS_TUPLE:
        return field->type == SCRIM_RECORD || status_fail(status, "a tuple must be a record");
    default:
        return status_fail(status, "its meaning, %d, is unknown", (int)field->meaning);
    }
}

static bool check_value(const scrim_field *field, scrim_status *status);

static bool check_contents(const scrim_field *field, scrim_status *status)
{
    if (field->type != SCRIM_LIST && field->type != SCRIM_RECORD)
        return !field->field_count || status_fail(status, "only a list or a record has fields of its own");
    if (field->live)
        return status_fail(status, "a list or a record cannot be live");
    if (field->type == SCRIM_RECORD) {
        if (!field->field_count || ecs_field_find(field->fields, field->field_count, ""))
            return status_fail(status, "a record must have fields, each with a name");
        return ecs_fields_check(field->fields, field->field_count, field->bytes, status);
    }
    if (field->meaning == ECS_CURVES && !field->field_count)
        return true;
    if (field->field_count != 1 || field->fields->offset)
        return status_fail(status, "a list must describe one item, at offset 0: use SCRIM_ITEMS");
    return check_value(field->fields, status) || status_prefix(status, "its item");
}

static bool check_value(const scrim_field *field, scrim_status *status)
{
    if (field->type < SCRIM_BOOL || field->type > SCRIM_RECORD)
        return status_fail(status, "its type, %d, is unknown", (int)field->type);
    bool fits = field->type == SCRIM_RECORD ? field->bytes <= ECS_MOST_COMPONENT_BYTES
                                            : field->bytes == layouts[field->type].bytes * ecs_field_axes(field);
    if (!fits)
        return status_fail(status, "%u bytes is the wrong size for %s", field->bytes, layouts[field->type].name);
    if (field->choices && (field->type != SCRIM_INT32 || !field->choices[0]))
        return status_fail(status, "choices are for an int32_t or an enum, and there must be at least one");
    return check_contents(field, status) && check_meaning(field, status);
}

static bool check_place(const scrim_field *field, uint32_t bytes, scrim_status *status)
{
    if ((uint64_t)field->offset + field->bytes > bytes)
        return status_fail(status, "it lies outside its struct of %u bytes", bytes);
    uint32_t alignment = alignment_of(field);
    if (field->offset % alignment || bytes % alignment)
        return status_fail(status, "its offset and the size of its struct must be multiples of %u", alignment);
    return true;
}

static bool check_among(const scrim_field *field, const scrim_field *earlier, scrim_status *status)
{
    for (; earlier < field; earlier++) {
        if (text_equal(earlier->name, field->name))
            return status_fail(status, "the name is used twice");
        bool overlap =
            earlier->offset < field->offset + field->bytes && field->offset < earlier->offset + earlier->bytes;
        if (overlap && (holds_long_values(field) || holds_long_values(earlier)))
            return status_fail(status, "it overlaps \"%s\"", earlier->name);
    }
    return true;
}

bool ecs_fields_check(const scrim_field *fields, uint32_t count, uint32_t bytes, scrim_status *status)
{
    for (uint32_t i = 0; i < count; i++) {
        const scrim_field *field = &fields[i];
        if (!field->name || (!field->name[0] && count > 1))
            return status_fail(status, "field %u has no name", i + 1);
        if (strchr(field->name, '/'))
            return status_fail(status, "field \"%s\": a name cannot have '/'", field->name);
        if (!check_value(field, status) || !check_place(field, bytes, status) || !check_among(field, fields, status))
            return status_prefix(status, "field \"%s\"", field->name);
    }
    return true;
}
