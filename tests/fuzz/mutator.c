/* Changing bytes at random seldom leaves JSON, and less often a show, so most changes are made to the parsed tree. */
#include "kit.h"

#include <string.h>

#include "doc/value.h"
#include "rules/rules.h"

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);

typedef struct mutation {
    unsigned seed;
    json_t *tables;
    ARRAY(json_t *) holders; /* every list and object of the message */
    json_t *names;           /* its texts and the names of its members */
} mutation;

static uint32_t below(mutation *self, size_t count)
{
    return count ? (uint32_t)((size_t)rand_r(&self->seed) % count) : 0;
}

static const char *any_key(mutation *self, json_t *object)
{
    void *at = json_object_iter(object);
    for (uint32_t skip = below(self, json_object_size(object)); skip; skip--)
        at = json_object_iter_next(object, at);
    return at ? json_object_iter_key(at) : "";
}

static json_t *any_item(mutation *self, const json_t *list)
{
    return json_array_size(list) ? json_deep_copy(json_array_get(list, below(self, json_array_size(list))))
                                 : json_null();
}

static json_t *any_number(mutation *self, json_t *field)
{
    static const double telling[] = {0,    1,    -1,   2,    3, 0.5, 20, 90, 1e-30, 1e6, 2147483647, -2147483648.0,
                                     1e10, 9e18, 3e38, 1e300};
    json_t *bound = json_object_get(field, below(self, 2) ? "min" : "max");
    if (bound && !below(self, 3))
        return json_deep_copy(bound);
    const double number = telling[below(self, below(self, 2) ? 8 : COUNT_OF(telling))];
    return number == (double)(int64_t)MIN(number, 9e18) ? json_integer((int64_t)number) : json_real(number);
}

static json_t *any_value(mutation *self, json_t *field);

static json_t *any_list(mutation *self, json_t *field, size_t count, json_t *(*make)(mutation *, json_t *))
{
    json_t *list = json_array();
    while (count--)
        json_array_append_new(list, make(self, field));
    return list;
}

static json_t *any_point(mutation *self, json_t *field)
{
    return any_list(self, field, 2, any_number);
}

static json_t *any_keyframe(mutation *self, json_t *field)
{
    json_t *key = json_pack("[oo]", any_number(self, NULL), any_value(self, field));
    if (below(self, 2))
        json_array_append_new(key, below(self, 2) ? json_string("step") : any_list(self, NULL, 4, any_number));
    return key;
}

static json_t *any_keys(mutation *self)
{
    const char *component = below(self, 2) ? "transform" : any_key(self, self->tables);
    json_t *fields = json_object_get(json_object_get(self->tables, component), "fields"), *keys = json_object();
    const char *name = any_key(self, fields);
    char *address = text_format("%s/%s", component, name);
    json_t *field = json_object_get(fields, name);
    json_object_set_new(keys, address, any_list(self, *name ? field : NULL, 1 + below(self, 3), any_keyframe));
    free(address);
    return keys;
}

static json_t *any_record(mutation *self, json_t *table)
{
    json_t *fields = json_object_get(table, "fields"), *made = json_object();
    for (uint32_t count = below(self, 4); count && json_object_size(fields); count--) {
        const char *name = any_key(self, fields);
        json_t *value = any_value(self, json_object_get(fields, name));
        if (*name)
            json_object_set(made, name, value);
        else
            json_object_update(made, value);
        json_decref(value);
    }
    return made;
}

static json_t *any_value(mutation *self, json_t *field)
{
    const char *type = json_string_value(json_object_get(field, "type"));
    const json_int_t length = json_integer_value(json_object_get(field, "length"));
    if (length)
        return any_list(self, field, (size_t)length, any_number);
    if (!type || strstr("number integer rate", type))
        return any_number(self, field);
    if (text_equal(type, "bool"))
        return json_boolean(below(self, 2));
    if (text_equal(type, "choice"))
        return any_item(self, json_object_get(field, "choices"));
    if (text_equal(type, "list"))
        return any_list(self, json_object_get(field, "items"), below(self, 6), any_value);
    if (text_equal(type, "quad"))
        return any_list(self, NULL, 4, any_point);
    if (text_equal(type, "curves"))
        return any_keys(self);
    return json_object_get(field, "fields") ? any_record(self, field) : any_item(self, self->names);
}

static void gather(mutation *self, json_t *value)
{
    const char *name;
    size_t index;
    json_t *inner;
    if (json_is_string(value))
        json_array_append(self->names, value);
    if (json_is_object(value) || json_is_array(value))
        ARRAY_PUSH(self->holders, value);
    json_array_foreach (value, index, inner)
        gather(self, inner);
    json_object_foreach (value, name, inner) {
        json_array_append_new(self->names, json_string(name));
        gather(self, inner);
    }
}

static json_t *anything(mutation *self)
{
    switch (below(self, 5)) {
    case 0:
        return json_deep_copy(self->holders.items[below(self, self->holders.count)]);
    case 1:
        return any_item(self, self->names);
    case 2:
        return json_null();
    default:
        return any_number(self, NULL);
    }
}

static void change_object(mutation *self, json_t *object)
{
    char *key = text_copy(any_key(self, object));
    const bool is_entity = json_object_get(self->tables, key) && json_is_object(json_object_get(object, key));
    const char *component = below(self, 2) && is_entity ? key : any_key(self, self->tables);
    json_t *made = any_record(self, json_object_get(self->tables, component)), *name = any_item(self, self->names);
    const uint32_t way = below(self, 8);
    if (way == 0)
        json_object_del(object, key);
    else if (way < 3)
        json_object_set_new(object, way == 1 || !json_is_string(name) ? key : json_string_value(name), anything(self));
    else if (is_entity && json_object_update(json_object_get(object, component), made) != 0)
        json_object_set(object, component, made);
    else if (!is_entity)
        json_object_set_new(object, (const char[]){(char)('a' + below(self, 4)), 0},
                            json_pack("{s:O}", component, made));
    json_decref(name);
    json_decref(made);
    free(key);
}

static void change(mutation *self, json_t *holder)
{
    const size_t at = below(self, json_array_size(holder));
    if (json_is_object(holder))
        change_object(self, holder);
    else if (below(self, 4))
        (below(self, 3) ? json_array_set_new : json_array_insert_new)(holder, at, anything(self));
    else
        json_array_remove(holder, at);
}

static json_t *known_tables(void)
{
    static json_t *schema;
    if (!schema) {
        document *doc = rules_document_create(NULL);
        schema = value_schema(doc_world(doc));
        doc_destroy(doc);
    }
    return json_object_get(schema, "components");
}

/* One of the input's messages, chosen at random. */
static size_t choose_message(mutation *self, const uint8_t *data, size_t size, size_t *length)
{
    const size_t gap = strlen(FUZZ_SEPARATOR);
    size_t chosen = 0, seen = 0;
    for (size_t start = 0, end; start <= size; start = end + gap) {
        const uint8_t *next = memmem(data + start, size - start, FUZZ_SEPARATOR, gap);
        end = next ? (size_t)(next - data) : size;
        if (!below(self, ++seen)) {
            chosen = start;
            *length = end - start;
        }
    }
    return chosen;
}

size_t fuzz_mutate_json(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    mutation self = {seed, known_tables(), .names = json_pack("[ssss]", "a", "b", "wall", "show")};
    size_t length = 0;
    const size_t start = choose_message(&self, data, size, &length);
    json_t *root = below(&self, 6) ? json_loadb((const char *)data + start, length, 0, NULL) : NULL;
    gather(&self, root);
    if (root)
        change(&self, self.holders.items[below(&self, 4) ? below(&self, self.holders.count) : self.holders.count > 1]);
    char *text = root ? json_dumps(root, JSON_COMPACT) : NULL;
    if (text && size - length + strlen(text) <= room) {
        memmove(data + start + strlen(text), data + start + length, size - start - length);
        size += strlen(text) - length;
        memcpy(data + start, text, strlen(text)); /* NOLINT(bugprone-not-null-terminated-result): it is not text */
    } else {
        size = LLVMFuzzerMutate(data, size, room);
    }
    free(text);
    json_decref(root);
    json_decref(self.names);
    ARRAY_FREE(self.holders);
    return size;
}
