/* The geometry that the Stage and Calibration panels need. Each is a POST that changes nothing. */
#include "editor/routes.h"

#include "base/shared.h"
#include "ecs/names.h"
#include "show/projector.h"
#include "stage/attaching.h"
#include "stage/viewpoints.h"

static scrim_entity named(stage_state now, const json_t *id)
{
    return json_is_string(id) ? ecs_name_find(now.world, json_string_value(id)) : (scrim_entity){0};
}

static stage_state unmoved(stage_state now)
{
    return (stage_state){now.world, &stage_at_rest};
}

static json_t *pose_json(const viewpoint *found)
{
    const double *at = found->position, *by = found->rotation;
    return json_pack("{s:[fff], s:[fff]}", "position", at[0], at[1], at[2], "rotation", by[0], by[1], by[2]);
}

/* {camera}: the point that it turns around. */
static json_t *focus(stage_state now, const json_t *body)
{
    float at[3];
    const bool found = viewpoint_focus(now, named(now, json_object_get(body, "camera")), at);
    return found ? json_pack("{s:[fff]}", "point", at[0], at[1], at[2]) : NULL;
}

/* {camera, id}: the pose and the `fov` with which the one sees what the other does. */
static json_t *through(stage_state now, const json_t *body)
{
    const camera *own = GET(now.world, named(now, json_object_get(body, "camera")), camera);
    viewpoint found;
    double fov;
    if (!own || !viewpoint_through(now, named(now, json_object_get(body, "id")), own->resolution, &found, &fov))
        return NULL;
    json_t *reply = pose_json(&found);
    json_object_set_new(reply, "fov", json_real(fov));
    return reply;
}

/* {ids}: the pose from which a new projector covers them, and their `distance` and `size` from there. */
static json_t *facing(stage_state now, const json_t *body)
{
    const json_t *ids = json_object_get(body, "ids");
    ARRAY(scrim_entity) faced = {0};
    for (size_t i = 0; i < json_array_size(ids); i++)
        ARRAY_PUSH(faced, named(now, json_array_get(ids, i)));
    const lens glass = projector_lens(ecs_type_of(now.world, COMPONENT(projector))->defaults);
    viewpoint found;
    double size[2];
    json_t *reply = viewpoint_facing(now, faced.items, faced.count, &glass, &found, size) ? pose_json(&found) : NULL;
    ARRAY_FREE(faced);
    if (reply)
        json_object_update_new(reply, json_pack("{s:f, s:[ff]}", "distance", found.distance, "size", size[0], size[1]));
    return reply;
}

/* {view, points}: the pixel of each in a camera's or a projector's picture, or null. */
static json_t *pixels(stage_state now, const json_t *body)
{
    const scrim_entity view = named(now, json_object_get(body, "view"));
    const json_t *points = json_object_get(body, "points");
    json_t *landed = json_array();
    for (size_t i = 0; i < json_array_size(points); i++) {
        float point[3], pixel[2];
        for (size_t axis = 0; axis < 3; axis++)
            point[axis] = (float)json_number_value(json_array_get(json_array_get(points, i), axis));
        json_t *pair = viewpoint_pixel(now, view, point, pixel) ? json_pack("[ff]", pixel[0], pixel[1]) : NULL;
        json_array_append_new(landed, pair ? pair : json_null());
    }
    return json_pack("{s:o}", "pixels", landed);
}

/* {id, to}: where a joint between them goes. Like the next, it is of the poses that a simulation starts from. */
static json_t *meeting(stage_state now, const json_t *body)
{
    float at[3];
    const bool found = attaching_joint(unmoved(now), named(now, json_object_get(body, "id")),
                                       named(now, json_object_get(body, "to")), at);
    return found ? json_pack("{s:[fff]}", "position", at[0], at[1], at[2]) : NULL;
}

/* {id, count}: the `point` and the `position` of each cable that it could hang from. */
static json_t *hanging(stage_state now, const json_t *body)
{
    hanging_line lines[ATTACHING_MOST_LINES];
    const int count = (int)json_integer_value(json_object_get(body, "count"));
    if (!attaching_lines(unmoved(now), named(now, json_object_get(body, "id")), count, lines))
        return NULL;
    json_t *cables = json_array();
    for (const hanging_line *each = lines; each < lines + count; each++)
        json_array_append_new(cables, json_pack("{s:[fff], s:[fff]}", "point", each->point[0], each->point[1],
                                                each->point[2], "position", each->top[0], each->top[1], each->top[2]));
    return json_pack("{s:o}", "cables", cables);
}

static const struct {
    const char *name;
    json_t *(*answer)(stage_state now, const json_t *body);
    const char *failure;
} questions[] = {
    {"focus", focus, "there is no such camera"},
    {"through", through, "there is no such camera or projector"},
    {"facing", facing, "none of these is a screen or a prop with a shape"},
    {"pixels", pixels},
    {"meeting", meeting, "a joint needs things on the stage whose models have been read"},
    {"hanging", hanging, "1, 2 or 4 cables need a thing on the stage whose model has been read"},
};

void editor_route_stage(exchange *asked)
{
    size_t which = 0;
    while (which < COUNT_OF(questions) && !text_equal(questions[which].name, exchange_part(asked, 1)))
        which++;
    if (which == COUNT_OF(questions)) {
        exchange_refuse(asked, 404, "there is no question \"%s\" about the stage", exchange_part(asked, 1));
        return;
    }
    json_t *body = exchange_read_json(asked);
    if (!body)
        return;
    stage_moment moment = {0};
    const scrim_world *lender = engine_stage(asked->running, &moment), *snapshot = engine_snapshot(asked->running);
    json_t *reply = questions[which].answer((stage_state){snapshot, &moment}, body);
    stage_moment_finish(&moment);
    shared_release(snapshot);
    shared_release(lender);
    json_decref(body);
    if (reply)
        exchange_reply_json(asked, 200, reply, 0);
    else
        exchange_refuse(asked, 404, "%s", questions[which].failure);
}
