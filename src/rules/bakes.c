#include "bakes.h"

#include <inttypes.h>

#include "base/shared.h"
#include "doc/edits.h"
#include "doc/value.h"
#include "ecs/names.h"
#include "show/physics/bake.h"
#include "show/physics/setup.h"
#include "show/schedule.h"

static bool is_range(int64_t start, int64_t end, scrim_status *status)
{
    return (start >= 0 && end > start && end - start <= BAKE_MOST_FRAMES) ||
           status_fail(status, "\"start\" must be 0 or more, and \"end\" from 1 to %d frames after it",
                       BAKE_MOST_FRAMES);
}

static json_t *describe_body(const scrim_world *world, const setup_body *body)
{
    static const scrim_field middle = SCRIM_FIELD(setup_body, middle);
    const scrim_component_desc *table = &ecs_type_of(world, COMPONENT(rigid_body))->desc;
    const scrim_field *shape = ecs_field_find(table->fields, table->field_count, "shape");
    const scrim_field *size = ecs_field_find(table->fields, table->field_count, "size");
    return json_pack("{s:s, s:s, s:o, s:o}", "id", ecs_name_of(world, body->entity), "shape",
                     shape->choices[body->given.shape], "size", value_write(world, size, &body->given), "middle",
                     value_write(world, &middle, body));
}

static void describe_frame(json_t *frames, const char *id, mat4 frame)
{
    json_t *numbers = json_array();
    for (int i = 0; i < 16; i++)
        json_array_append_new(numbers, json_real(frame[i / 4][i % 4]));
    json_object_set_new(frames, id, numbers);
}

bool bakes_describe(const document *doc, int64_t start, int64_t end, json_t *reply, scrim_status *status)
{
    if (!is_range(start, end, status))
        return false;
    const scrim_world *snapshot = ecs_snapshot(doc_world(doc));
    physics_setup *setup = physics_setup_create(snapshot, start, status);
    shared_release(snapshot);
    if (!setup)
        return false;
    json_t *bodies = json_array(), *joints = json_array(), *frames = json_object();
    ARRAY_EACH (each, setup->bodies) {
        json_array_append_new(bodies, describe_body(setup->world, each));
        describe_frame(frames, ecs_name_of(setup->world, each->entity), each->frame);
    }
    ARRAY_EACH (each, setup->joints) {
        json_array_append_new(joints, json_string(ecs_name_of(setup->world, each->entity)));
        describe_frame(frames, ecs_name_of(setup->world, each->entity), each->frame);
    }
    json_object_set_new(reply, "frames", frames);
    json_object_update_new(reply, json_pack("{s:o, s:f, s:i, s:o, s:o}", "digest",
                                            json_sprintf("%016" PRIx64, physics_digest(setup, end - start)), "fps",
                                            setup->fps, "steps", setup->steps, "bodies", bodies, "joints", joints));
    physics_setup_destroy(setup);
    return true;
}

typedef struct overlap {
    const scrim_world *world;
    json_t *changes; /* that delete the bakes */
    scrim_entity first;
    int32_t free_track;
} overlap;

static void note_layer(void *context, const tree_entry *entry)
{
    overlap *work = context;
    const scrim_entity entity = {entry->value};
    const layer *placed = GET(work->world, entity, layer);
    if (placed->track < INT32_MAX)
        work->free_track = MAX(work->free_track, placed->track + 1);
    if (!placed->enabled || !GET(work->world, entity, bake))
        return;
    if (work->first.bits)
        json_object_set_new(work->changes, ecs_name_of(work->world, entity), json_null());
    else
        work->first = entity;
}

json_t *bakes_place(const document *doc, const json_t *fields, int64_t start, int64_t end, json_t *reply,
                    scrim_status *status)
{
    if (!is_range(start, end, status))
        return NULL;
    overlap work = {doc_world(doc), json_object()};
    schedule_visit_layers(work.world, show_root(work.world), start, end, note_layer, &work);
    char *id = work.first.bits ? text_copy(ecs_name_of(work.world, work.first)) : doc_free_id(doc, "bake", NULL);
    json_t *joints = json_object_get(fields, "joints");
    json_t *made = json_pack("{s:{s:I, s:I}, s:{s:O, s:O?, s:O?, s:n}}", "layer", "start", (json_int_t)start,
                             "duration", (json_int_t)(end - start), "bake", "file", json_object_get(fields, "file"),
                             "bodies", json_object_get(fields, "bodies"), "joints",
                             json_array_size(joints) || !json_is_array(joints) ? joints : NULL, "offset");
    if (!work.first.bits && work.free_track)
        json_object_set_new(json_object_get(made, "layer"), "track", json_integer(work.free_track));
    json_object_set_new(work.changes, id, made);
    json_object_set_new(reply, "id", json_string(id));
    free(id);
    return work.changes;
}
