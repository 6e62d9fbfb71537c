#include "rules/steering.h"

#include <cglm/mat3.h>
#include <string.h>

#include "doc/value.h"
#include "ecs/names.h"
#include "geometry/pose.h"
#include "numbers.h"
#include "show/entities.h"
#include "show/stage_moment.h"
#include "stage/navigation.h"
#include "stage/picking.h"

enum { PLACES = 5, DEGREE_PLACES = 3 };

static bool find_view(stage_state now, const char *id, scrim_entity *entity, camera_view *view, scrim_status *status)
{
    if (!id)
        return status_fail(status, "it needs \"camera\", as text");
    *entity = ecs_name_find(now.world, id);
    return camera_view_of(now, *entity, false, NULL, view) || status_fail(status, "there is no camera \"%s\"", id);
}

/* All that a drag needs to know of where it began, so that the server keeps nothing between its requests. */
static json_t *grip_json(const scrim_world *world, scrim_entity camera_entity, const pick *found, const float pixel[2])
{
    const scrim_list *chosen = &GET(world, camera_entity, selection)->entities;
    json_t *ids = json_array();
    for (const scrim_entity *each = chosen->items; each < (const scrim_entity *)chosen->items + chosen->count; each++)
        if (handles_carry(world, *each, chosen->items, chosen->count))
            json_array_append_new(ids, json_string(ecs_name_of(world, *each)));
    float axes[9];
    memcpy(axes, found->frame.axes, sizeof axes);
    return json_pack("{s:s, s:o, s:s, s:s, s:o, s:o, s:o}", "camera", ecs_name_of(world, camera_entity), "ids", ids,
                     "tool", handle_tool_names[found->frame.tool], "handle", handle_axes_names[found->handle], "origin",
                     floats_json(found->frame.origin, 3, 9), "axes", floats_json(axes, 9, 9), "from",
                     floats_json(pixel, 2, PLACES));
}

json_t *steering_pick(stage_state now, const char *camera_id, const float pixel[2], scrim_status *status)
{
    scrim_entity entity;
    camera_view view;
    if (!find_view(now, camera_id, &entity, &view, status))
        return NULL;
    const pick found = pick_at(now, entity, &view, pixel);
    const stage_hit *hit = &found.hit;
    json_t *reply = json_pack("{s:s?}", "entity", hit->entity.bits ? ecs_name_of(now.world, hit->entity) : NULL);
    if (hit->entity.bits)
        json_object_set_new(reply, "point", floats_json(hit->point, 3, PLACES));
    if (found.on_mesh)
        json_object_update_new(reply, json_pack("{s:o, s:o}", "normal", floats_json(hit->normal, 3, PLACES), "uv",
                                                floats_json(hit->uv, 2, PLACES)));
    if (found.has_vertex)
        json_object_set_new(reply, "vertex", floats_json(found.vertex, 3, PLACES));
    if (found.handle)
        json_object_set_new(reply, "grip", grip_json(now.world, entity, &found, pixel));
    return reply;
}

static bool read_ids(const scrim_world *world, const json_t *ids, const char *name, entity_list *list,
                     scrim_status *status)
{
    if (!json_is_array(ids))
        return status_fail(status, "\"%s\" must be a list of ids", name);
    for (size_t i = 0; i < json_array_size(ids); i++) {
        const char *id = json_string_value(json_array_get(ids, i));
        ARRAY_PUSH(*list, id ? ecs_name_find(world, id) : (scrim_entity){0});
        if (!stage_has(world, ARRAY_LAST(*list)))
            return id ? status_fail(status, "there is no \"%s\" on the stage", id)
                      : status_fail(status, "each of \"%s\" must be text", name);
    }
    return true;
}

static bool read_floats(const json_t *object, const char *name, float *floats, int count, scrim_status *status)
{
    double numbers[9];
    if (!json_object_get(object, name))
        return status_fail(status, "it needs \"%s\"", name);
    if (!numbers_read(object, name, numbers, count, status))
        return false;
    for (int i = 0; i < count; i++)
        floats[i] = (float)numbers[i];
    return true;
}

/* The index of the list's null if it is not there. */
static unsigned index_among(const char *const *names, const json_t *name)
{
    unsigned index = 0;
    while (names[index] && !text_equal(names[index], json_string_value(name)))
        index++;
    return index;
}

static bool read_axes(const json_t *grip, mat3 axes)
{
    float numbers[9];
    if (!read_floats(grip, "axes", numbers, 9, NULL))
        return false;
    memcpy(axes, numbers, sizeof numbers);
    return fabsf(glm_mat3_det(axes) - 1) < 0.01F;
}

static bool read_drag(const json_t *arguments, handle_drag *drag, scrim_status *status)
{
    const json_t *grip = json_object_get(arguments, "grip");
    const unsigned tool = index_among(handle_tool_names, json_object_get(grip, "tool"));
    const unsigned handle = index_among(handle_axes_names, json_object_get(grip, "handle"));
    *drag = (handle_drag){.frame.tool = tool, .handle = handle};
    if (tool > TOOL_NONE || handle > HANDLE_ALL || !handles_have(tool, handle) ||
        !read_floats(grip, "origin", drag->frame.origin, 3, NULL) || !read_axes(grip, drag->frame.axes) ||
        !read_floats(grip, "from", drag->from, 2, NULL))
        return status_fail(status, "it needs \"grip\", as a pick gave it");
    if (json_object_get(arguments, "snap") && !read_floats(arguments, "snap", &drag->snap, 1, status))
        return false;
    return (drag->snap >= 0 || status_fail(status, "\"snap\" must be at least 0")) &&
           read_floats(arguments, "to", drag->to, 2, status);
}

/* Without the transient values of the drag so far. */
static transform lasting_pose(const document *doc, scrim_entity entity)
{
    const scrim_world *world = doc_world(doc);
    transform pose = *GET(world, entity, transform);
    json_t *values = doc_entity_values(doc, ecs_name_of(world, entity));
    const ecs_type *type = ecs_type_of(world, COMPONENT(transform));
    static const char *const addresses[] = {"transform/position", "transform/rotation", "transform/scale"};
    for (size_t i = 0; i < COUNT_OF(addresses); i++) {
        ecs_place place;
        scrim_field field;
        ecs_place_find(world, addresses[i], &place, &field, NULL);
        const json_t *set = json_object_get(json_object_get(values, "transform"), strchr(addresses[i], '/') + 1);
        ecs_value value = ecs_place_get(&place, type->defaults);
        if (set)
            value_read_live(world, &field, &place, set, addresses[i], &value, NULL);
        ecs_place_set(&place, &pose, &value);
    }
    json_decref(values);
    return pose;
}

/* What has not changed is left as it was set, so that a template still gives it. */
static void add_change(json_t *changes, const char *field, const float before[3], const float after[3], bool always,
                       int places)
{
    json_t *was = floats_json(before, 3, places), *is = floats_json(after, 3, places);
    if (always || !json_equal(was, is))
        changes_set(changes, "transform", field, json_incref(is));
    json_decref(was);
    json_decref(is);
}

static json_t *dragged(const document *doc, stage_state now, const handle_drag *drag, const camera_view *view,
                       scrim_entity entity)
{
    const transform before = lasting_pose(doc, entity), *shown = GET(now.world, entity, transform);
    transform after = before;
    handles_drag(drag, view, now, &after);
    json_t *changes = json_object();
    add_change(changes, "position", before.position, after.position,
               drag->frame.tool == TOOL_MOVE || !glm_vec3_eqv((float *)shown->position, (float *)before.position),
               PLACES);
    add_change(changes, "rotation", before.rotation, after.rotation, drag->frame.tool == TOOL_ROTATE, DEGREE_PLACES);
    add_change(changes, "scale", before.scale, after.scale, drag->frame.tool == TOOL_SCALE, PLACES);
    return changes;
}

json_t *steering_drag(const document *doc, stage_state now, const json_t *arguments, scrim_status *status)
{
    const json_t *grip = json_object_get(arguments, "grip");
    handle_drag drag;
    scrim_entity camera_entity;
    camera_view view;
    entity_list list = {0};
    json_t *changes = NULL;
    if (read_drag(arguments, &drag, status) &&
        find_view(now, json_string_value(json_object_get(grip, "camera")), &camera_entity, &view, status) &&
        read_ids(now.world, json_object_get(grip, "ids"), "ids", &list, status)) {
        changes = json_object();
        ARRAY_EACH (each, list)
            json_object_set_new(changes, ecs_name_of(now.world, *each), dragged(doc, now, &drag, &view, *each));
    }
    ARRAY_FREE(list);
    return changes;
}

json_t *steering_navigate(stage_state now, const json_t *arguments, scrim_status *status)
{
    const char *id = json_string_value(json_object_get(arguments, "camera"));
    const json_t *frame = json_object_get(arguments, "frame");
    scrim_entity entity;
    camera_view view;
    entity_list list = {0};
    navigation asked = {.frames = frame != NULL, .zoom = 1};
    json_t *changes = NULL;
    if (find_view(now, id, &entity, &view, status) && (!frame || read_ids(now.world, frame, "frame", &list, status)) &&
        numbers_read(arguments, "orbit", asked.orbit, 2, status) &&
        numbers_read(arguments, "pan", asked.pan, 2, status) &&
        numbers_read(arguments, "zoom", &asked.zoom, 1, status) &&
        (asked.zoom > 0 || status_fail(status, "\"zoom\" must be more than 0"))) {
        asked.framed = list.items;
        asked.framed_count = list.count;
        const viewpoint found = navigate((stage_state){now.world, &stage_at_rest}, now, entity, &asked);
        json_t *own = json_object();
        changes_set(own, "transform", "position", numbers_json(found.position, 3, PLACES));
        changes_set(own, "transform", "rotation", numbers_json(found.rotation, 3, PLACES));
        changes_set(own, "orbit", "distance", numbers_json(&found.distance, 1, PLACES));
        changes = json_pack("{s:o}", id, own);
    }
    ARRAY_FREE(list);
    return changes;
}
