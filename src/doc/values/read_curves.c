/* Keyframes: {"component/field": [[frame, value], [frame, value, ease], ...]}. */
#include "values/reader.h"

#include "base/shared.h"
#include "ecs/curves.h"

const scrim_field curve_ease_field =
    SCRIM_FIELD(curve_key, ease, .choices = SCRIM_NAMES("linear", "step", "ease_in", "ease_out", "ease_in_out"));

static bool read_ease(reader *in, const json_t *json, curve_key *key)
{
    if (!json_is_array(json))
        return read_value(in, &curve_ease_field, json, key);
    static const scrim_field points = SCRIM_FIELD(curve_key, bezier);
    key->ease = EASE_BEZIER;
    if (!read_value(in, &points, json, key))
        return false;
    return (key->bezier[0] >= 0 && key->bezier[0] <= 1 && key->bezier[2] >= 0 && key->bezier[2] <= 1) ||
           reader_refuse(in, json, "eased by [x1, y1, x2, y2] with x1 and x2 from 0 to 1");
}

static bool read_key(reader *in, const scrim_field *field, const json_t *json, curve_key *key)
{
    static const scrim_field frame = SCRIM_FIELD(curve_key, frame, .min = -1e12, .max = 1e12);
    size_t parts = json_array_size(json);
    if (parts != 2 && parts != 3)
        return reader_refuse(in, json, "[frame, value] or [frame, value, ease]");
    scrim_field value = *field;
    value.offset = offsetof(curve_key, value);
    size_t before = in->address.size;
    text_add(&in->address, " (its frame)");
    bool good = read_value(in, &frame, json_array_get(json, 0), key);
    text_truncate(&in->address, before);
    good &= read_value(in, &value, json_array_get(json, 1), key);
    return (parts == 2 || read_ease(in, json_array_get(json, 2), key)) && good;
}

static int compare_keys(const void *a, const void *b)
{
    const curve_key *first = *(const curve_key *const *)a, *second = *(const curve_key *const *)b;
    return first->frame != second->frame ? COMPARE(first->frame, second->frame) : COMPARE(first, second);
}

/* Keys on one frame stay as they were typed, which makes a jump. */
static const curve_key *sorted_keys(void *block, const curve_key *keys, size_t count)
{
    const curve_key **order = memory_zeroed(count * sizeof *order);
    for (size_t i = 0; i < count; i++)
        order[i] = &keys[i];
    qsort(order, count, sizeof *order, compare_keys);
    curve_key *sorted = shared_attach(block, count * sizeof *sorted);
    for (size_t i = 0; i < count; i++)
        sorted[i] = *order[i];
    free(order);
    return sorted;
}

/* Leaves `key_count` 0 for a curve that has nothing to do. */
static bool read_curve(reader *in, const char *address, const json_t *json, curve *result)
{
    scrim_field field;
    scrim_status status;
    ecs_lookup found = ecs_place_find(in->world, address, &result->place, &field, &status);
    if (found != ECS_FOUND) {
        problems_add(in->found, found == ECS_UNKNOWN ? LOG_WARNING : LOG_ERROR, "%s: %s", in->address.data,
                     status.message);
        return found == ECS_UNKNOWN;
    }
    if (!json_is_array(json))
        return reader_refuse(in, json, "a list of keys, such as [[0, 0], [30, 1]]");

    size_t count = json_array_size(json);
    curve_key *keys = memory_zeroed(count * sizeof *keys);
    bool good = true;
    for (size_t i = 0; i < count; i++) {
        size_t before = reader_enter_item(in, i);
        keys[i].value = ecs_place_get(&result->place, ecs_type_of(in->world, result->place.component)->defaults);
        good &= read_key(in, &field, json_array_get(json, i), &keys[i]);
        text_truncate(&in->address, before);
    }
    if (good) {
        result->keys = sorted_keys(in->block, keys, count);
        result->key_count = count;
    }
    free(keys);
    return good;
}

bool read_curves(reader *in, const json_t *json, scrim_list *slot)
{
    if (!json_is_object(json))
        return reader_refuse(in, json, "an object such as {\"blend/opacity\": [[0, 0], [30, 1]]}");
    void *outer = reader_begin_list(in, slot, json_object_size(json), sizeof(curve));
    curve *curves = (curve *)slot->items;
    slot->count = 0;
    bool good = true;
    const char **addresses = doc_json_keys(json); /* which puts a field before its axes */
    for (const char **address = addresses; *address; address++) {
        size_t before = reader_enter(in, *address);
        good &= read_curve(in, *address, json_object_get(json, *address), &curves[slot->count]);
        slot->count += curves[slot->count].key_count > 0;
        text_truncate(&in->address, before);
    }
    free(addresses);
    in->block = outer;
    return good;
}
