/* POST live {"ids": [...]}: how some entities differ right now from what the show file says of them.
 *
 *   {ID: {"values": {"blend/opacity": 0.4}, "overridden": ["blend/opacity"], "implied": {"layer/duration": 250},
 *         "frame": 12}}
 *
 * `values` has the live fields that keys, moves or overrides have changed, and `implied` what a field that was left out
 * amounts to. `frame` is where its keys are read, if it has live fields. An id that the show lacks is left out. */
#include "editor/routes.h"

#include <string.h>

#include "base/shared.h"
#include "doc/value.h"
#include "ecs/names.h"
#include "show/live_values.h"
#include "show/schedule.h"

/* The show thread reads them all between two ticks. */
enum { MOST_IDS = 300 };

/* One live field. The show thread fills in all from `value` on, whose text is retained if it has changed. */
typedef struct reading {
    scrim_entity entity;
    const ecs_type *type;
    const scrim_field *field;
    ecs_place place;
    ecs_value value;
    key_time when;
    bool changed, overridden;
} reading;

/* Those of one component of one entity are neighbours. */
typedef ARRAY(reading) readings;

static void add_component(readings *list, const scrim_world *world, scrim_entity entity, const ecs_type *type)
{
    for (uint32_t i = 0; !type->derived && i < type->desc.field_count; i++) {
        reading added = {entity, type, &type->desc.fields[i]};
        char *address = text_format("%s/%s", type->desc.name, added.field->name);
        if (added.field->live && ecs_place_find(world, address, &added.place, NULL, NULL) == ECS_FOUND)
            ARRAY_PUSH(*list, added);
        free(address);
    }
}

/* The entity's own values, having filled `now`; or null if this tick does not have the component with that table. */
static const void *read_component_now(const scrim_world *run, const reading *first, void *now)
{
    const scrim_component component = first->place.component;
    const key_time when = first->when;
    if (ecs_type_of(run, component) != first->type || !live_read(run, first->entity, component, when, now))
        return NULL;
    /* A move's keys set its target's pose, but they are edited on the move. */
    if (component.id == COMPONENT_transform && GET(run, first->entity, animate))
        live_apply_keys(run, first->entity, component, when, now);
    return scrim_get(run, first->entity, component);
}

static void take_readings(const show_run *running, engine_counts counts, void *context)
{
    (void)counts;
    const scrim_world *run = show_run_world(running);
    const readings *list = context;
    _Alignas(max_align_t) char now[ECS_MOST_COMPONENT_BYTES];
    const char *own = NULL;
    ARRAY_EACH (each, *list) {
        each->when = live_key_time(run, each->entity);
        if (each == list->items || each[-1].entity.bits != each->entity.bits || each[-1].type != each->type)
            own = read_component_now(run, each, now);
        if (!own)
            continue;
        each->overridden = override_touches(run, each->entity, &each->place);
        each->changed = memcmp(own + each->place.offset, now + each->place.offset, each->place.bytes) != 0;
        each->value = ecs_place_get(&each->place, now);
        if (each->changed && each->place.type == SCRIM_TEXT)
            shared_retain(each->value.text);
    }
}

static void report_and_release(const scrim_world *world, const reading *taken, json_t *reply)
{
    json_t *entry = json_object_get(reply, ecs_name_of(world, taken->entity));
    char *address = text_format("%s/%s", taken->type->desc.name, taken->field->name);
    json_object_set_new(entry, "frame", json_integer(taken->when.frame));
    if (taken->overridden)
        json_array_append_new(json_object_get(entry, "overridden"), json_string(address));
    if (taken->changed) {
        scrim_field alone = *taken->field;
        alone.offset = 0;
        json_object_set_new(json_object_get(entry, "values"), address, value_write(world, &alone, &taken->value));
        if (taken->place.type == SCRIM_TEXT)
            shared_release(taken->value.text);
    }
    free(address);
}

static json_t *entry_for(const scrim_world *world, scrim_entity entity)
{
    json_t *implied = json_object();
    if (GET(world, entity, layer))
        json_object_set_new(implied, "layer/duration", json_integer(layer_duration(world, entity)));
    if (GET(world, entity, timeline))
        json_object_set_new(implied, "timeline/duration", json_integer(timeline_duration(world, entity)));
    return json_pack("{s:{}, s:[], s:o}", "values", "overridden", "implied", implied);
}

static json_t *live_json(engine *running, const json_t *ids)
{
    const scrim_world *world = engine_snapshot(running);
    json_t *reply = json_object();
    readings list = {0};
    for (size_t i = 0; i < json_array_size(ids); i++) {
        const char *id = json_string_value(json_array_get(ids, i));
        const scrim_entity entity = id ? ecs_name_find(world, id) : (scrim_entity){0};
        if (!entity.bits || json_object_get(reply, id))
            continue;
        json_object_set_new(reply, id, entry_for(world, entity));
        for (scrim_component each = {0}; (each = ecs_next_component(world, entity, each)).id;)
            add_component(&list, world, entity, ecs_type_of(world, each));
    }
    if (list.count)
        engine_ask(running, take_readings, &list);
    ARRAY_EACH (each, list)
        report_and_release(world, each, reply);
    ARRAY_FREE(list);
    shared_release(world);
    return reply;
}

void editor_route_live_fields(exchange *asked)
{
    json_t *body = exchange_read_json(asked);
    const json_t *ids = json_object_get(body, "ids");
    if (json_is_array(ids) && json_array_size(ids) <= MOST_IDS)
        exchange_reply_json(asked, 200, live_json(asked->running, ids), 0);
    else if (body)
        exchange_refuse(asked, 400, "it needs \"ids\", as a list of at most %d", MOST_IDS);
    json_decref(body);
}
