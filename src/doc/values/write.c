#include <string.h>

#include "doc/limits.h"
#include "ecs/names.h"
#include "values/reader.h"

/* The shortest decimal that is still this float, so that 0.1 is not written 0.100000001. */
static double shortest(float number)
{
    char digits[32];
    for (int precision = 6; precision <= 9; precision++) {
        snprintf(digits, sizeof digits, "%.*g", precision, (double)number);
        if ((float)strtod(digits, NULL) == number)
            break;
    }
    return strtod(digits, NULL);
}

static json_t *write_axis(const scrim_field *field, const void *slot, int axis)
{
    double number = number_get(field, slot, axis);
    return doc_json_number(field->type == SCRIM_FLOAT ? shortest((float)number) : number);
}

static json_t *write_numbers(const scrim_field *field, const void *slot)
{
    if (number_is_unset(field, slot))
        return json_null();
    if (ecs_field_axes(field) == 1)
        return write_axis(field, slot, 0);
    json_t *vector = json_array();
    for (int axis = 0; axis < ecs_field_axes(field); axis++) {
        json_t *part = write_axis(field, slot, axis);
        if (field->meaning == ECS_QUAD)
            part = json_pack("[oo]", part, write_axis(field, slot, ++axis));
        json_array_append_new(vector, part);
    }
    return vector;
}

static json_t *write_choice(const scrim_field *field, int32_t index)
{
    for (int32_t i = 0; field->choices[i]; i++)
        if (i == index)
            return json_string(field->choices[i]);
    return json_null();
}

static json_t *write_text(const scrim_field *field, const char *text)
{
    if (!text)
        return json_null();
    return field->meaning == SCRIM_JSON ? doc_json_parse_again(text, strlen(text)) : json_string(text);
}

static json_t *write_list(const scrim_world *world, const scrim_field *field, const scrim_list *list)
{
    if (field->meaning == ECS_CURVES)
        return NULL;
    const scrim_field *item = field->fields;
    json_t *result = field->meaning == SCRIM_MAP ? json_object() : json_array();
    for (size_t i = 0; i < list->count; i++) {
        const char *owner = (const char *)list->items + i * item->bytes;
        if (field->meaning == SCRIM_MAP)
            json_object_set_new(result, *(const char *const *)(owner + item->fields[0].offset),
                                value_write(world, &item->fields[1], owner));
        else
            json_array_append_new(result, value_write(world, item, owner));
    }
    return result;
}

static json_t *write_record(const scrim_world *world, const scrim_field *field, const void *slot)
{
    json_t *record = json_object();
    for (uint32_t i = 0; i < field->field_count; i++)
        json_object_set_new(record, field->fields[i].name, value_write(world, &field->fields[i], slot));
    return record;
}

static json_t *write_tuple(const scrim_world *world, const scrim_field *field, const void *slot)
{
    json_t *tuple = json_array();
    for (uint32_t i = 0; i < field->field_count; i++)
        json_array_append_new(tuple, value_write(world, &field->fields[i], slot));
    return tuple;
}

static json_t *write_rate(const scrim_rate *rate)
{
    return rate->den == 1 ? json_integer(rate->num)
                          : json_sprintf("%lld/%lld", (long long)rate->num, (long long)rate->den);
}

json_t *value_write(const scrim_world *world, const scrim_field *field, const void *owner)
{
    const void *slot = (const char *)owner + field->offset;
    switch (field->type) {
    case SCRIM_BOOL:
        return json_boolean(*(const bool *)slot);
    case SCRIM_RATE:
        return write_rate(slot);
    case SCRIM_TEXT:
        return write_text(field, *(const char *const *)slot);
    case SCRIM_REFERENCE: {
        const char *id = ecs_name_of(world, *(const scrim_entity *)slot);
        return *id ? json_string(id) : json_null();
    }
    case SCRIM_LIST:
        return write_list(world, field, slot);
    case SCRIM_RECORD:
        return field->meaning == ECS_TUPLE ? write_tuple(world, field, slot) : write_record(world, field, slot);
    default:
        return field->choices ? write_choice(field, *(const int32_t *)slot) : write_numbers(field, slot);
    }
}
