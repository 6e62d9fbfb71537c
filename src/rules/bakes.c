#include "bakes.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>

#include "base/shared.h"
#include "doc/edits.h"
#include "doc/value.h"
#include "ecs/names.h"
#include "show/physics/bake.h"
#include "show/physics/setup.h"
#include "show/schedule.h"

/* Other edits wait for a reply, so it ends with the frame on which so many bodies and joints have been read. */
enum { MOST_READINGS = 5000 };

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

static json_t *list_of(const float *numbers, int count)
{
    json_t *list = json_array();
    for (int i = 0; i < count; i++)
        json_array_append_new(list, json_real(isfinite(numbers[i]) ? numbers[i] : FLT_MAX));
    return list;
}

static void describe_frame(json_t *frames, const char *id, mat4 frame)
{
    json_object_set_new(frames, id, list_of((const float *)frame, 16));
}

static physics_setup *setup_of(const document *doc, int64_t start, int64_t end, scrim_status *status)
{
    if (!is_range(start, end, status))
        return NULL;
    const scrim_world *snapshot = ecs_snapshot(doc_world(doc));
    physics_setup *setup = physics_setup_create(snapshot, start, status);
    shared_release(snapshot);
    return setup;
}

bool bakes_describe(const document *doc, int64_t start, int64_t end, json_t *reply, scrim_status *status)
{
    physics_setup *setup = setup_of(doc, start, end, status);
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
    json_object_set_new(reply, "end", json_integer(end));
    json_object_update_new(reply, json_pack("{s:o, s:f, s:i, s:o, s:o}", "digest",
                                            json_sprintf("%016" PRIx64, physics_digest(setup, end - start)), "fps",
                                            setup->fps, "steps", setup->steps, "bodies", bodies, "joints", joints));
    physics_setup_destroy(setup);
    return true;
}

static json_t *read_body(const physics_setup *setup, const setup_body *body)
{
    const char *above =
        body->above == NO_BODY ? NULL : ecs_name_of(setup->world, setup->bodies.items[body->above].entity);
    return json_pack("{s:o, s:o*, s:s*, s:o*}", "frame", list_of((const float *)body->frame, 16), "parent",
                     body->given.kind == BODY_DYNAMIC ? list_of((const float *)body->parent, 16) : NULL, "above", above,
                     "stretch", body->mesh ? list_of((const float *)body->stretch, 9) : NULL);
}

static json_t *read_joint(const scrim_world *world, const setup_joint *tie)
{
    json_t *frame = list_of((const float *)tie->frame, 16);
    if (tie->is_cable)
        return json_pack("{s:o, s:o, s:o}", "frame", frame, "point", list_of(tie->point, 3), "length",
                         tie->length < 0 ? json_null() : json_real(tie->length));
    const scrim_component_desc *table = &ecs_type_of(world, COMPONENT(joint))->desc;
    const scrim_field *motor = ecs_field_find(table->fields, table->field_count, "motor");
    return json_pack("{s:o, s:s, s:f, s:f}", "frame", frame, "motor", motor->choices[tie->given.motor], "target",
                     tie->given.target, "strength", tie->given.strength);
}

/* Takes over `now`. */
static void add_if_changed(json_t *moment, json_t *known, const char *id, json_t *now)
{
    if (!json_equal(json_object_get(known, id), now))
        json_object_set(moment, id, now);
    json_object_set_new(known, id, now);
}

bool bakes_follow(const document *doc, int64_t start, int64_t since, int64_t end, json_t *reply, scrim_status *status)
{
    if (since < start || since > end)
        return status_fail(status, "\"since\" must be from \"start\" to \"end\"");
    physics_setup *setup = setup_of(doc, start, end, status);
    if (!setup)
        return false;
    json_t *moments = json_array(), *known = json_object();
    for (int64_t frame = since, readings = 0; frame <= end && readings < MOST_READINGS; frame++, readings++) {
        json_t *moment = json_object();
        physics_setup_seek(setup, frame - start);
        ARRAY_EACH (each, setup->bodies) {
            if (frame == since || each->animated)
                add_if_changed(moment, known, ecs_name_of(setup->world, each->entity), read_body(setup, each));
            readings += each->animated;
        }
        ARRAY_EACH (each, setup->joints) {
            if (frame == since || each->animated)
                add_if_changed(moment, known, ecs_name_of(setup->world, each->entity), read_joint(setup->world, each));
            readings += each->animated;
        }
        json_array_append_new(moments, moment);
    }
    json_object_set_new(reply, "moments", moments);
    json_decref(known);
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

typedef struct forerunner {
    const scrim_world *world;
    int64_t before;
    scrim_entity found;
} forerunner;

static void note_forerunner(void *context, const tree_entry *entry)
{
    forerunner *search = context;
    const scrim_entity entity = {entry->value};
    const bake *given = GET(search->world, entity, bake);
    if (given && given->end == ANIMATE_HOLD && entry->end <= search->before &&
        GET(search->world, entity, layer)->enabled)
        search->found = entity;
}

void bakes_warn_of_jump(const document *doc, const char *id, int64_t start, problems *warnings)
{
    forerunner search = {doc_world(doc), start};
    schedule_visit_layers(search.world, show_root(search.world), INT64_MIN, start, note_forerunner, &search);
    if (search.found.bits)
        problems_add(
            warnings, LOG_WARNING,
            "%s/bake: it does not start from where \"%s\" leaves the bodies, so they jump on frame %lld; to go "
            "on from there, bake from frame %lld",
            id, ecs_name_of(search.world, search.found), (long long)start,
            (long long)(GET(search.world, search.found, layer)->start));
}
