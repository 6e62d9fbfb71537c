#include "values/declaration.h"

#include <math.h>
#include <string.h>

#include "base/shared.h"
#include "values/reader.h"

enum { MOST_FIELDS = 256, LONGEST_NAME = 100, FIELD_ALIGNMENT = 8, DEEPEST_LIST = 3 };

static const struct {
    const char *name;
    scrim_type type;
    uint32_t bytes;
    scrim_meaning meaning;
} types[] = {
    {"bool", SCRIM_BOOL, sizeof(bool)},
    {"integer", SCRIM_INT64, sizeof(int64_t)},
    {"number", SCRIM_DOUBLE, sizeof(double)},
    {"color", SCRIM_FLOAT, 4 * sizeof(float), SCRIM_COLOR},
    {"choice", SCRIM_INT32, sizeof(int32_t)},
    {"text", SCRIM_TEXT, sizeof(char *)},
    {"path", SCRIM_TEXT, sizeof(char *), SCRIM_PATH},
    {"json", SCRIM_TEXT, sizeof(char *), SCRIM_JSON},
    {"reference", SCRIM_REFERENCE, sizeof(scrim_entity)},
    {"list", SCRIM_LIST, sizeof(scrim_list)},
};

static bool read_type(const char *name, int length, scrim_field *field, scrim_status *status)
{
    text_guess guess = {.wanted = name};
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        text_guess_offer(&guess, types[i].name);
        if (!text_equal(types[i].name, name))
            continue;
        field->type = types[i].type;
        field->bytes = types[i].bytes;
        field->meaning = types[i].meaning;
    }
    if (!field->type)
        return status_fail(status, "there is no type \"%s\"; the nearest is \"%s\"", name, guess.best);
    if (length == 1 || (field->meaning == SCRIM_COLOR && length == 4))
        return true;
    if (length < 1 || length > 4 || (field->type != SCRIM_INT64 && field->type != SCRIM_DOUBLE))
        return status_fail(status, "only a number or an integer has a length, from 1 to 4");
    field->type = field->type == SCRIM_INT64 ? SCRIM_INT32 : SCRIM_FLOAT;
    field->bytes = (uint32_t)length * sizeof(float);
    return true;
}

static bool read_choices(void *room, const json_t *choices, scrim_field *field, scrim_status *status)
{
    size_t count = json_array_size(choices);
    const char **names = shared_attach(room, (count + 1) * sizeof *names);
    for (size_t i = 0; i < count; i++)
        if (!(names[i] = json_string_value(json_array_get(choices, i))))
            return status_fail(status, "each of its choices must be text");
    field->choices = names;
    return count || status_fail(status, "a choice needs a list of \"choices\"");
}

/* What the field points to is in `line`, or is attached to `room`. */
static bool read_field(void *room, const char *name, json_t *line, int depth, scrim_field *field, scrim_status *status)
{
    *field = (scrim_field){.size = sizeof *field, .name = name, .min = -INFINITY, .max = INFINITY};
    const char *type;
    json_t *initial = NULL, *choices = NULL, *items = NULL;
    int length = 1, live = 0, order;
    json_error_t error;
    if (json_unpack_ex(line, &error, JSON_STRICT, "{s:s, s?o, s?s, s?s, s?s, s?F, s?F, s?i, s?b, s?o, s?o, s?i}",
                       "type", &type, "default", &initial, "help", &field->help, "unit", &field->unit, "target",
                       &field->target, "min", &field->min, "max", &field->max, "length", &length, "live", &live,
                       "choices", &choices, "items", &items, "order", &order) != 0)
        return status_fail(status, "%s", error.text);
    field->live = live;
    if (field->min >= field->max)
        return status_fail(status, "its min must be below its max");
    if (isinf(field->min) && isinf(field->max))
        field->min = field->max = 0;
    if (initial) {
        char *text = doc_json_text(initial, 0);
        field->initial = shared_attach_text(room, text);
        free(text);
    }
    if (!read_type(type, length, field, status))
        return false;
    if (choices || text_equal(type, "choice"))
        return read_choices(room, choices, field, status);
    if (field->type != SCRIM_LIST)
        return true;
    if (!items || depth == DEEPEST_LIST)
        return status_fail(status, "a list needs \"items\", and lists can be nested %d deep", DEEPEST_LIST);
    scrim_field *item = shared_attach(room, sizeof *item);
    field->fields = item;
    field->field_count = 1;
    return read_field(room, "", items, depth + 1, item, status) || status_prefix(status, "its items");
}

static bool read_table(void *room, json_t *table, scrim_component_desc *desc, scrim_status *status)
{
    json_t *lines = NULL;
    json_error_t error;
    if (json_unpack_ex(table, &error, JSON_STRICT, "{s?s, s?o}", "help", &desc->help, "fields", &lines) != 0)
        return status_fail(status, "%s", error.text);
    if ((lines && !json_is_object(lines)) || json_object_size(lines) > MOST_FIELDS || json_object_get(lines, ""))
        return status_fail(status, "its \"fields\" must be an object of at most %d, each with a name", MOST_FIELDS);
    if (!lines)
        return true;
    scrim_field *fields = shared_attach(room, json_object_size(lines) * sizeof *fields);
    desc->fields = fields;
    const char **names = doc_json_keys(lines);
    bool good = true;
    for (const char **name = names; good && *name; name++) {
        scrim_field *field = &fields[desc->field_count++];
        good = read_field(room, *name, json_object_get(lines, *name), 0, field, status) ||
               status_prefix(status, "field \"%s\"", *name);
        field->offset = desc->bytes;
        desc->bytes += (field->bytes + FIELD_ALIGNMENT - 1) / FIELD_ALIGNMENT * FIELD_ALIGNMENT;
    }
    free(names);
    return good;
}

ecs_type *declaration_read(const scrim_world *world, const char *name, json_t *table, scrim_status *status)
{
    if (strlen(name) > LONGEST_NAME || text_starts_with(name, "scrim.") || text_starts_with(name, "isf.")) {
        status_set(status, "a component's name has at most %d bytes, and does not begin \"scrim.\" or \"isf.\"",
                   LONGEST_NAME);
        return NULL;
    }
    void *room = shared_create(1, NULL);
    scrim_component_desc desc = {.size = sizeof desc, .name = name};
    bool good = read_table(room, table, &desc, status) || status_prefix(status, "component \"%s\"", name);
    ecs_type *type = good ? value_type_create(world, &desc, status) : NULL;
    shared_release(room);
    return type;
}
