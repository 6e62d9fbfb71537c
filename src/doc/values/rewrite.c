#include "values/rewrite.h"

#include <string.h>

#include "values/reader.h"

/* These put `part`, whose reference they take, in `*whole`, first copying it if it is still the `original`. */
static void replace_member(json_t **whole, json_t *original, const char *key, json_t *part)
{
    if (part != json_object_get(original, key) && *whole == original) {
        json_decref(original);
        *whole = json_copy(original);
    }
    if (*whole == original)
        json_decref(part);
    else
        json_object_set_new(*whole, key, part);
}

static void replace_item(json_t **whole, json_t *original, size_t index, json_t *part)
{
    if (part != json_array_get(original, index) && *whole == original) {
        json_decref(original);
        *whole = json_copy(original);
    }
    if (*whole == original)
        json_decref(part);
    else
        json_array_set_new(*whole, index, part);
}

static json_t *rewrite_value(const rewriter *self, const scrim_field *field, json_t *value);

static json_t *rewrite_members(const rewriter *self, const scrim_field *fields, uint32_t count, json_t *object)
{
    json_t *result = json_incref(object), *value;
    const char *key;
    json_object_foreach (object, key, value)
        replace_member(&result, object, key, rewrite_value(self, ecs_field_find(fields, count, key), value));
    return result;
}

static json_t *rewrite_tuple(const rewriter *self, const scrim_field *field, json_t *tuple)
{
    json_t *result = json_incref(tuple);
    for (size_t i = 0; i < MIN(json_array_size(tuple), field->field_count); i++)
        replace_item(&result, tuple, i, rewrite_value(self, &field->fields[i], json_array_get(tuple, i)));
    return result;
}

static json_t *rewrite_keys(const rewriter *self, const char *address, json_t *keys)
{
    static const scrim_field frame = {.type = SCRIM_INT64};
    scrim_field keyed;
    ecs_place place;
    json_t *result = json_incref(keys);
    if (ecs_place_find(self->world, address, &place, &keyed, NULL) != ECS_FOUND)
        return result;
    const scrim_field *parts[] = {&frame, &keyed, &curve_ease_field};
    for (size_t i = 0; i < json_array_size(keys); i++) {
        json_t *key = json_array_get(keys, i), *rewritten = json_incref(key);
        for (size_t part = 0; part < MIN(json_array_size(key), COUNT_OF(parts)); part++)
            replace_item(&rewritten, key, part, rewrite_value(self, parts[part], json_array_get(key, part)));
        replace_item(&result, keys, i, rewritten);
    }
    return result;
}

static json_t *rewrite_list(const rewriter *self, const scrim_field *field, json_t *list)
{
    json_t *result = json_incref(list), *value;
    const char *key;
    if (field->meaning == SCRIM_PLAIN) {
        for (size_t i = 0; i < json_array_size(list); i++)
            replace_item(&result, list, i, rewrite_value(self, field->fields, json_array_get(list, i)));
        return result;
    }
    json_object_foreach (list, key, value)
        replace_member(&result, list, key,
                       field->meaning == SCRIM_MAP ? rewrite_value(self, &field->fields->fields[1], value)
                                                   : rewrite_keys(self, key, value));
    return result;
}

static json_t *rewrite_value(const rewriter *self, const scrim_field *field, json_t *value)
{
    if (field && field->type == SCRIM_LIST)
        return rewrite_list(self, field, value);
    if (field && field->meaning == ECS_TUPLE)
        return rewrite_tuple(self, field, value);
    if (field && field->type == SCRIM_RECORD)
        return rewrite_members(self, field->fields, field->field_count, value);
    json_t *replacement = field ? self->leaf(self, field, value) : NULL;
    if (replacement && !json_equal(replacement, value))
        return replacement;
    json_decref(replacement);
    return json_incref(value);
}

json_t *rewrite_component(const rewriter *self, const char *component, json_t *value)
{
    const ecs_type *type = ecs_type_of(self->world, ecs_component_for_users(self->world, component));
    if (!type)
        return json_incref(value);
    if (type->desc.field_count == 1 && !*type->desc.fields->name)
        return rewrite_value(self, type->desc.fields, value);
    return rewrite_members(self, type->desc.fields, type->desc.field_count, value);
}

json_t *rewrite_field(const rewriter *self, const char *component, const char *field, json_t *value)
{
    json_t *alone = json_pack("{s:O}", field, value), *rewritten = rewrite_component(self, component, alone);
    json_t *result = json_incref(json_object_get(rewritten, field));
    json_decref(rewritten);
    json_decref(alone);
    return result;
}

json_t *rewrite_entity(const rewriter *self, json_t *components)
{
    json_t *result = json_incref(components), *value;
    const char *name;
    json_object_foreach (components, name, value)
        replace_member(&result, components, name, rewrite_component(self, name, value));
    return result;
}

static json_t *clean_numbers(json_t *value)
{
    if (json_is_real(value))
        return doc_json_number(json_real_value(value));
    json_t *result = json_incref(value);
    for (size_t i = 0; i < json_array_size(value); i++)
        if (json_is_real(json_array_get(value, i)))
            replace_item(&result, value, i, clean_numbers(json_array_get(value, i)));
    return result;
}

/* A path typed as "media\new.mov" is valid JSON, but holds a line feed where "\n" was. No file name is meant to. */
static json_t *clean_path(const char *path)
{
    static const char escaped[] = "\\\b\f\n\r\t", letters[] = " bfnrt";
    if (!strpbrk(path, escaped))
        return NULL;
    text_buffer clean = {0};
    for (; *path; path++) {
        const char *escape = strchr(escaped, *path);
        text_add_bytes(&clean, escape ? "/" : path, 1);
        if (escape && escape != escaped)
            text_add_bytes(&clean, &letters[escape - escaped], 1);
    }
    json_t *result = json_string(clean.data);
    free(clean.data);
    return result;
}

static json_t *clean_leaf(const rewriter *self, const scrim_field *field, json_t *value)
{
    (void)self;
    const char *text = json_string_value(value);
    if (!text)
        return field->meaning == SCRIM_JSON ? NULL : clean_numbers(value);
    if (field->choices) {
        int index = choice_index(field->choices, text);
        return index < 0 ? NULL : json_string(field->choices[index]);
    }
    if (field->type == SCRIM_REFERENCE && !*text)
        return json_null();
    return field->meaning == SCRIM_PATH ? clean_path(text) : NULL;
}

rewriter rewriter_to_clean(const scrim_world *world)
{
    return (rewriter){.world = world, .leaf = clean_leaf};
}
