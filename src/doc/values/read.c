#include "values/reader.h"

#include <string.h>

#include "base/shared.h"
#include "ecs/names.h"

size_t reader_enter(reader *in, const char *name)
{
    size_t before = in->address.size;
    if (before && *name)
        text_add(&in->address, "/");
    text_add(&in->address, name);
    return before;
}

size_t reader_enter_item(reader *in, size_t index)
{
    size_t before = in->address.size;
    /* Without printf(), as this is done for every key and every item of a list. */
    char text[24], *start = text + sizeof text;
    *--start = ']';
    do
        *--start = (char)('0' + index % 10);
    while (index /= 10);
    *--start = '[';
    text_add_bytes(&in->address, start, (size_t)(text + sizeof text - start));
    return before;
}

bool reader_refuse(reader *in, const json_t *json, const char *allowed)
{
    char *given = doc_json_text(json, 0);
    int shown = (int)strnlen(given, 60);
    while ((given[shown] & 0xC0) == 0x80)
        shown--;
    problems_add(in->found, LOG_ERROR, "%s: must be %s, not %.*s%s", in->address.data, allowed, shown, given,
                 given[shown] ? "..." : "");
    free(given);
    return false;
}

static void put_text(const reader *in, const char **slot, const char *text)
{
    if (in->block) {
        *slot = text ? shared_attach_text(in->block, text) : NULL;
        return;
    }
    shared_release(*slot);
    *slot = shared_text(text);
}

void *reader_begin_list(reader *in, scrim_list *list, size_t count, size_t item_bytes)
{
    void *outer = in->block, *items = NULL;
    if (!outer)
        shared_release(list->items);
    if (count && outer)
        items = shared_attach(outer, count * item_bytes);
    else if (count)
        items = in->block = shared_create(count * item_bytes, NULL);
    *list = (scrim_list){items, count};
    return outer;
}

static scrim_entity link_to(const reader *in, const scrim_field *field, const char *text)
{
    return in->link ? in->link(in->context, in->top, field, text) : (scrim_entity){0};
}

static bool read_address(reader *in, const scrim_field *field, const char *address)
{
    const char *rest = strchr(address, '/');
    if (!rest || rest == address || !strchr(rest + 1, '/')) {
        problems_add(in->found, LOG_ERROR, "%s: must be an address such as \"intro/blend/opacity\", not \"%s\"",
                     in->address.data, address);
        return false;
    }
    ecs_place place;
    scrim_status status;
    ecs_lookup result = ecs_place_find(in->world, rest + 1, &place, NULL, &status);
    if (result != ECS_FOUND)
        problems_add(in->found, result == ECS_UNKNOWN ? LOG_WARNING : LOG_ERROR, "%s: %s", in->address.data,
                     status.message);
    char *id = text_format("%.*s", (int)(rest - address), address);
    link_to(in, field, id);
    free(id);
    return result != ECS_REFUSED;
}

static bool read_text(reader *in, const scrim_field *field, const json_t *json, const char **slot)
{
    if (field->meaning == SCRIM_JSON) {
        char *text = doc_json_text(json, 0);
        put_text(in, slot, text);
        free(text);
        return true;
    }
    const char *text = json_string_value(json);
    if (!text)
        return reader_refuse(in, json, "text in quotes");
    if (field->meaning == SCRIM_ADDRESS && *text && !read_address(in, field, text))
        return false;
    if (field->unique && *text)
        link_to(in, field, text);
    put_text(in, slot, text);
    return true;
}

static bool read_reference(reader *in, const scrim_field *field, const json_t *json, scrim_entity *slot)
{
    const char *id = json_is_null(json) ? "" : json_string_value(json);
    if (!id || strchr(id, '/') || strlen(id) > ECS_LONGEST_ID)
        return reader_refuse(in, json, "an entity's id or null");
    *slot = *id ? link_to(in, field, id) : (scrim_entity){0};
    return true;
}

static bool read_list(reader *in, const scrim_field *field, const json_t *json, scrim_list *slot)
{
    if (!json_is_array(json))
        return reader_refuse(in, json, "a list in [ ]");
    const scrim_field *item = field->fields;
    void *outer = reader_begin_list(in, slot, json_array_size(json), item->bytes);
    bool good = true;
    for (size_t i = 0; i < slot->count; i++) {
        char *owner = (char *)slot->items + i * item->bytes;
        size_t before = reader_enter_item(in, i);
        read_default(in, item, owner);
        good &= read_value(in, item, json_array_get(json, i), owner);
        text_truncate(&in->address, before);
    }
    in->block = outer;
    return good;
}

static bool read_map(reader *in, const scrim_field *field, const json_t *json, scrim_list *slot)
{
    if (!json_is_object(json))
        return reader_refuse(in, json, "an object in { }");
    const scrim_field *pair = field->fields;
    const char **keys = doc_json_keys(json);
    void *outer = reader_begin_list(in, slot, json_object_size(json), pair->bytes);
    bool good = true;
    for (size_t i = 0; i < slot->count; i++) {
        char *owner = (char *)slot->items + i * pair->bytes;
        size_t before = reader_enter(in, keys[i]);
        read_default(in, pair, owner);
        put_text(in, (const char **)(owner + pair->fields[0].offset), keys[i]);
        good &= read_value(in, &pair->fields[1], json_object_get(json, keys[i]), owner);
        text_truncate(&in->address, before);
    }
    in->block = outer;
    free(keys);
    return good;
}

static void warn_of_unknown_field(reader *in, const scrim_field *fields, uint32_t count, const char *name)
{
    const char *nearest = ecs_nearest_field(fields, count, name);
    if (nearest)
        problems_add(in->found, LOG_WARNING, "%s: unknown field; the nearest is \"%s\"", in->address.data, nearest);
    else
        problems_add(in->found, LOG_WARNING, "%s: unknown field; there are none here", in->address.data);
}

static bool read_members(reader *in, const scrim_field *fields, uint32_t count, const json_t *json, void *owner)
{
    if (!json_is_object(json))
        return reader_refuse(in, json, "an object in { }");
    bool good = true;
    const char *name;
    json_t *value;
    json_object_foreach ((json_t *)json, name, value) {
        const scrim_field *field = ecs_field_find(fields, count, name);
        size_t before = reader_enter(in, name);
        if (field)
            good &= read_value(in, field, value, owner);
        else
            warn_of_unknown_field(in, fields, count, name);
        text_truncate(&in->address, before);
    }
    return good;
}

static bool read_tuple(reader *in, const scrim_field *field, const json_t *json, void *slot)
{
    if (!json_array_size(json) || json_array_size(json) > field->field_count) {
        text_buffer form = {0};
        for (uint32_t i = 0; i < field->field_count; i++)
            text_add_format(&form, "%s%s", i ? ", " : "[", field->fields[i].name);
        text_add(&form, "]");
        reader_refuse(in, json, form.data);
        free(form.data);
        return false;
    }
    bool good = true;
    for (size_t i = 0; i < json_array_size(json); i++) {
        size_t before = reader_enter_item(in, i);
        good &= read_value(in, &field->fields[i], json_array_get(json, i), slot);
        text_truncate(&in->address, before);
    }
    return good;
}

static bool read_by_type(reader *in, const scrim_field *field, const json_t *json, void *slot)
{
    switch (field->type) {
    case SCRIM_BOOL:
        if (!json_is_boolean(json))
            return reader_refuse(in, json, "true or false");
        *(bool *)slot = json_is_true(json);
        return true;
    case SCRIM_RATE:
        return read_rate(in, field, json, slot);
    case SCRIM_TEXT:
        if (!field->optional || !json_is_null(json))
            return read_text(in, field, json, slot);
        put_text(in, slot, NULL);
        return true;
    case SCRIM_REFERENCE:
        return read_reference(in, field, json, slot);
    case SCRIM_LIST:
        return field->meaning == ECS_CURVES  ? read_curves(in, json, slot)
               : field->meaning == SCRIM_MAP ? read_map(in, field, json, slot)
                                             : read_list(in, field, json, slot);
    case SCRIM_RECORD:
        return field->meaning == ECS_TUPLE ? read_tuple(in, field, json, slot)
                                           : read_members(in, field->fields, field->field_count, json, slot);
    default:
        return field->choices ? read_choice(in, field, json, slot) : read_number(in, field, json, slot);
    }
}

bool read_value(reader *in, const scrim_field *field, const json_t *json, void *owner)
{
    const scrim_field *top = in->top;
    in->top = top ? top : field;
    bool good = read_by_type(in, field, json, (char *)owner + field->offset);
    in->top = top;
    return good;
}

void read_default(reader *in, const scrim_field *field, void *owner)
{
    void *slot = (char *)owner + field->offset;
    if (field->type == SCRIM_RECORD)
        for (uint32_t i = 0; i < field->field_count; i++)
            read_default(in, &field->fields[i], slot);
    else if (field->type == SCRIM_RATE)
        *(scrim_rate *)slot = (scrim_rate){0, 1};
    else if (field->type == SCRIM_TEXT && !field->optional)
        put_text(in, slot, field->meaning == SCRIM_JSON ? "null" : "");
    else if (field->optional && field->type >= SCRIM_INT32 && field->type <= SCRIM_DOUBLE)
        read_unset_number(field, slot);
    if (!field->initial)
        return;

    json_t *initial = doc_json_parse(field->initial, strlen(field->initial), "initial", NULL);
    if (!initial) /* a choice or a text may be written without its quotes */
        initial = json_string(field->initial);
    reader unlinked = *in;
    unlinked.link = NULL;
    read_value(&unlinked, field, initial, owner);
    in->address = unlinked.address;
    json_decref(initial);
}

void *read_component(reader *in, const ecs_type *type, const json_t *json)
{
    const scrim_component_desc *desc = &type->desc;
    void *value = memory_zeroed(desc->bytes);
    ecs_type_assign(type, value, type->defaults);
    size_t before = reader_enter(in, desc->name);
    bool good = true;
    if (json && desc->field_count == 1 && !*desc->fields->name)
        good = read_value(in, desc->fields, json, value);
    else if (json)
        good = read_members(in, desc->fields, desc->field_count, json, value);

    scrim_status status = {0};
    const char *at_fault = good && desc->check ? desc->check(value, &status) : NULL;
    if (at_fault) {
        reader_enter(in, at_fault);
        problems_add(in->found, LOG_ERROR, "%s: %s", in->address.data, status.message);
    }
    text_truncate(&in->address, before);
    return value;
}

bool value_read_live(const scrim_world *world, const scrim_field *field, const ecs_place *place, const json_t *json,
                     const char *address, ecs_value *value, scrim_status *status)
{
    problems found = {0};
    reader in = {.world = world, .found = &found};
    reader_enter(&in, address);
    scrim_field alone = *field;
    alone.offset = 0;
    *value = field->flat ? ecs_place_get(place, ecs_type_of(world, place->component)->defaults) : (ecs_value){0};
    read_value(&in, &alone, json, value);
    bool good = problems_pass(&found, status);
    problems_finish(&found);
    free(in.address.data);
    return good;
}
