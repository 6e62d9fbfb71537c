#include "arrange.h"

#include "doc/edits.h"
#include "ecs/names.h"
#include "ecs/places.h"
#include "show/effects/image.h"
#include "show/physics/bake.h"
#include "show/schedule.h"

void arrange_put(json_t *changes, const char *id, const char *component, const char *field, json_t *value)
{
    json_t *one = json_pack("{s:{s:o}}", component, field, value);
    json_object_set_new(changes, id, doc_json_merge(json_object_get(changes, id), one));
    json_decref(one);
}

json_t *arrange_frames(const document *doc, const json_t *ids)
{
    const scrim_world *world = doc_world(doc);
    json_t *frames = json_object();
    for (size_t i = 0; i < json_array_size(ids); i++) {
        const char *id = json_string_value(json_array_get(ids, i));
        scrim_entity entity = ecs_name_find(world, id);
        if (GET(world, entity, layer))
            arrange_put(frames, id, "layer", "start", json_integer(GET(world, entity, layer)->start));
        if (GET(world, entity, section_break))
            arrange_put(frames, id, "break", "frame", json_integer(GET(world, entity, section_break)->frame));
        if (GET(world, entity, cue))
            arrange_put(frames, id, "cue", "frame", json_integer(GET(world, entity, cue)->frame));
    }
    return frames;
}

void arrange_shift(json_t *frames, int64_t by)
{
    const char *key;
    json_t *value;
    json_object_foreach (frames, key, value) {
        if (json_is_number(value))
            json_object_set_new(frames, key, doc_json_number(json_number_value(value) + (double)by));
        else
            arrange_shift(value, by);
    }
}

static double lowest(json_t *frames, double so_far)
{
    const char *key;
    json_t *value;
    json_object_foreach (frames, key, value)
        so_far = lowest(value, so_far);
    return json_is_number(frames) ? MIN(json_number_value(frames), so_far) : so_far;
}

int64_t arrange_earliest(json_t *frames)
{
    double earliest = lowest(frames, 2 * SHOW_LAST_FRAME);
    return earliest >= -SHOW_LAST_FRAME && earliest <= SHOW_LAST_FRAME ? (int64_t)earliest : 0;
}

void arrange_change_tracks(const document *doc, const json_t *ids, int64_t by, json_t *changes)
{
    for (size_t i = 0; by && i < json_array_size(ids); i++) {
        const char *id = json_string_value(json_array_get(ids, i));
        const layer *placed = GET(doc_world(doc), ecs_name_find(doc_world(doc), id), layer);
        if (placed)
            arrange_put(changes, id, "layer", "track", json_integer(placed->track + by));
    }
}

bool arrange_span(const document *doc, const char *id, int64_t span[2], scrim_status *status)
{
    scrim_entity entity = ecs_name_find(doc_world(doc), id);
    const layer *placed = GET(doc_world(doc), entity, layer);
    if (!placed)
        return status_fail(status, entity.bits ? "\"%s\" is not a layer" : "there is no entity \"%s\"", id);
    span[0] = placed->start;
    span[1] = placed->start + layer_duration(doc_world(doc), entity);
    return true;
}

static int64_t frame_of_key(const json_t *list, size_t index)
{
    return (int64_t)json_number_value(json_array_get(json_array_get(list, index), 0));
}

/* Keys that fall outside the layer stay, so that the way between them keeps its shape. They are put in order first,
 * because those that meet on a frame count in the order of the list. */
static json_t *retimed_keys(json_t *list, const retiming *way)
{
    json_t *retimed = json_array();
    for (size_t i = 0; i < json_array_size(list); i++) {
        size_t place = i;
        while (place && frame_of_key(retimed, place - 1) > frame_of_key(list, i))
            place--;
        json_array_insert_new(retimed, place, json_deep_copy(json_array_get(list, i)));
    }
    for (size_t i = 0; i < json_array_size(retimed); i++) {
        int64_t frame = frame_of_key(retimed, i);
        frame = way->key_frame ? way->key_frame(way->context, frame) : frame - way->cut;
        json_array_set_new(json_array_get(retimed, i), 0, json_integer(frame));
    }
    return retimed;
}

void arrange_keys(const document *doc, const char *id, const retiming *way, json_t *changes)
{
    json_t *values = doc_entity_values(doc, id), *fields, *list;
    const char *component, *address;
    json_object_foreach (values, component, fields) {
        const ecs_type *type = ecs_type_of(doc_world(doc), ecs_component_for_users(doc_world(doc), component));
        for (uint32_t i = 0; type && i < type->desc.field_count; i++) {
            const scrim_field *field = &type->desc.fields[i];
            json_t *curves = *field->name ? json_object_get(fields, field->name) : fields, *named = json_object();
            json_object_foreach (field->meaning == ECS_CURVES ? curves : NULL, address, list) {
                json_t *retimed = retimed_keys(list, way);
                if (*field->name)
                    json_object_set(named, address, retimed);
                else if (!way->key_frame || !json_equal(retimed, list))
                    arrange_put(changes, id, component, address, json_incref(retimed));
                json_decref(retimed);
            }
            if (json_object_size(named))
                arrange_put(changes, id, component, field->name, json_incref(named));
            json_decref(named);
        }
    }
    json_decref(values);
}

/* Without the transient values of a drag, so that each of its steps is measured from the same place. */
static int64_t lasting_number(const document *doc, const char *id, const char *component, const char *field)
{
    json_t *values = doc_entity_values(doc, id);
    double number = json_number_value(json_object_get(json_object_get(values, component), field));
    json_decref(values);
    return (int64_t)number;
}

void arrange_contents(const document *doc, const char *id, const retiming *way, json_t *changes)
{
    json_t *ids = json_pack("[s]", id), *family = doc_copy(doc, ids, NULL), *unused;
    const char *member;
    json_object_foreach (json_object_get(family, "entities"), member, unused) {
        arrange_keys(doc, member, way, changes);
        scrim_entity entity = ecs_name_find(doc_world(doc), member);
        const clip *played = GET(doc_world(doc), entity, clip);
        const fx_image *brought = GET(doc_world(doc), entity, fx_image);
        const bake *recorded = GET(doc_world(doc), entity, bake);
        if (!played && !brought && !recorded)
            continue;
        const char *component = played ? "clip" : brought ? "fx.image" : "bake";
        int64_t offset = lasting_number(doc, member, component, "offset") + way->cut;
        if (way->cut || offset != (played ? played->offset : brought ? brought->offset : recorded->offset))
            arrange_put(changes, member, component, "offset", json_integer(offset));
    }
    json_decref(family);
    json_decref(ids);
}

json_t *arrange_trim(const document *doc, const char *id, int64_t start, int64_t end, scrim_status *status)
{
    int64_t span[2];
    if (!arrange_span(doc, id, span, status))
        return NULL;
    if (end <= start) {
        status_set(status, "\"%s\" must end after it starts, not run from %lld to %lld", id, (long long)start,
                   (long long)end);
        return NULL;
    }
    json_t *changes = json_object();
    arrange_put(changes, id, "layer", "duration", json_integer(end - start));
    int64_t cut = start - lasting_number(doc, id, "layer", "start");
    if (cut || start != span[0]) {
        arrange_put(changes, id, "layer", "start", json_integer(start));
        arrange_contents(doc, id, &(retiming){cut}, changes);
    }
    return changes;
}
