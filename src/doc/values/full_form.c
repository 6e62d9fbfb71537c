/* What a world would make of some JSON, for a program that has only the schema. */
#include "values/reader.h"

static json_t *full_value(json_t *line, json_t *given);

static bool is_type(const json_t *line, const char *type)
{
    return text_equal(json_string_value(json_object_get(line, "type")), type);
}

/* A colour, a quad or a rate, each of which has short forms. */
static json_t *read_and_write(scrim_field field, json_t *given)
{
    union {
        float numbers[8];
        scrim_rate rate;
    } value = {0};
    problems found = {0};
    reader in = {.found = &found};
    text_add(&in.address, "");
    field.name = "";
    json_t *full = read_value(&in, &field, given, &value) ? value_write(NULL, &field, &value) : json_incref(given);
    problems_finish(&found);
    free(in.address.data);
    return full;
}

static json_t *full_vector(json_t *line, json_t *given)
{
    json_t *full = json_copy(given), *defaults = json_object_get(line, "default");
    for (size_t i = json_array_size(given); i < json_array_size(defaults); i++)
        json_array_append(full, json_array_get(defaults, i));
    return full;
}

static json_t *full_choice(json_t *line, json_t *given)
{
    json_t *choices = json_object_get(line, "choices");
    for (size_t i = 0; i < json_array_size(choices); i++)
        if (choice_index(SCRIM_NAMES(json_string_value(json_array_get(choices, i))), json_string_value(given)) == 0)
            return json_incref(json_array_get(choices, i));
    return json_incref(given);
}

/* What no line knows stays as it was given. */
static json_t *full_record(json_t *lines, json_t *given)
{
    json_t *full = json_is_object(given) ? json_copy(given) : json_object(), *line;
    const char *name;
    json_object_foreach (lines, name, line)
        json_object_set_new(full, name, full_value(line, json_object_get(given, name)));
    return full;
}

static json_t *full_tuple(json_t *lines, json_t *given)
{
    json_t *full = json_array(), *line;
    const char *name;
    while (json_array_size(full) < json_object_size(lines))
        json_array_append_new(full, json_null());
    json_object_foreach (lines, name, line) {
        size_t order = (size_t)json_integer_value(json_object_get(line, "order"));
        json_array_set_new(full, order, full_value(line, json_array_get(given, order)));
    }
    return full;
}

static json_t *full_items(json_t *line, json_t *given)
{
    json_t *full = json_copy(given), *item;
    const char *name;
    json_object_foreach (given, name, item)
        json_object_set_new(full, name, full_value(line, item));
    for (size_t i = 0; i < json_array_size(given); i++)
        json_array_set_new(full, i, full_value(line, json_array_get(given, i)));
    return full;
}

static json_t *full_value(json_t *line, json_t *given)
{
    if (!given || json_is_null(given))
        return json_incref(given ? given : json_object_get(line, "default"));
    if (is_type(line, "color"))
        return read_and_write((scrim_field){.bytes = 16, .type = SCRIM_FLOAT, .meaning = SCRIM_COLOR}, given);
    if (is_type(line, "quad"))
        return read_and_write((scrim_field){.bytes = 32, .type = SCRIM_FLOAT, .meaning = ECS_QUAD}, given);
    if (is_type(line, "rate"))
        return read_and_write((scrim_field){.bytes = sizeof(scrim_rate), .type = SCRIM_RATE}, given);
    if (is_type(line, "reference") && text_equal(json_string_value(given), ""))
        return json_null();
    if (is_type(line, "choice"))
        return full_choice(line, given);
    if (is_type(line, "record"))
        return full_record(json_object_get(line, "fields"), given);
    if (is_type(line, "tuple"))
        return full_tuple(json_object_get(line, "fields"), given);
    if (json_object_get(line, "items"))
        return full_items(json_object_get(line, "items"), given);
    return json_object_get(line, "length") && json_is_array(given) ? full_vector(line, given) : json_incref(given);
}

json_t *value_full_component(const json_t *schema, const char *name, json_t *given)
{
    json_t *lines = json_object_get(json_object_get(json_object_get(schema, "components"), name), "fields");
    if (!lines)
        return json_incref(given);
    json_t *whole = json_object_get(lines, ""), *full = whole ? full_value(whole, given) : full_record(lines, given);
    return full ? full : json_object();
}

static void add_required(const json_t *schema, const char *name, json_t *values)
{
    const json_t *required = json_object_get(json_object_get(json_object_get(schema, "components"), name), "requires");
    for (size_t i = 0; i < json_array_size(required); i++) {
        const char *needed = json_string_value(json_array_get(required, i));
        if (json_object_get(values, needed) || !json_object_get(json_object_get(schema, "components"), needed))
            continue;
        json_object_set_new(values, needed, json_object());
        add_required(schema, needed, values);
    }
}

json_t *value_with_required(const json_t *schema, json_t *values)
{
    json_t *whole = json_copy(values), *fields;
    const char *name;
    json_object_foreach (values, name, fields)
        add_required(schema, name, whole);
    return whole;
}
