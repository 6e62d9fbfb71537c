/* Holding a body of the live simulation. The holder is the request's author. */
#include "editor/physics/routes.h"

#include <math.h>

#include "base/shared.h"
#include "ecs/names.h"
#include "engine/simulator.h"
#include "show/camera.h"

static bool read_point(const json_t *body, const char *name, float *point, size_t count, scrim_status *status)
{
    const json_t *list = json_object_get(body, name);
    bool good = json_array_size(list) == count;
    for (size_t i = 0; good && i < count; i++) {
        const json_t *number = json_array_get(list, i);
        good = json_is_number(number) && fabs(json_number_value(number)) <= MESH_FARTHEST_METRES;
        point[i] = good ? (float)json_number_value(number) : 0;
    }
    return good || status_fail(status, "it needs \"%s\", as a list of %zu numbers within a million of 0", name, count);
}

static bool read_entity(const scrim_world *world, const json_t *body, const char *name, scrim_entity *entity,
                        scrim_status *status)
{
    const char *id = json_string_value(json_object_get(body, name));
    if (!id)
        return status_fail(status, "it needs \"%s\", as an id", name);
    *entity = ecs_name_find(world, id);
    return entity->bits || status_fail(status, "there is no %s \"%s\"", name, id);
}

static bool grab(const exchange *asked, stage_state now, const json_t *body, scrim_status *status)
{
    scrim_entity entity;
    float point[3];
    return read_entity(now.world, body, "entity", &entity, status) && read_point(body, "point", point, 3, status) &&
           simulator_grab(engine_simulator(asked->running), physics_author(asked), entity, point, status);
}

static bool drag(const exchange *asked, stage_state now, const json_t *body, scrim_status *status)
{
    scrim_entity entity;
    float pixel[2];
    camera_view view;
    if (!read_entity(now.world, body, "camera", &entity, status) || !read_point(body, "to", pixel, 2, status))
        return false;
    if (!camera_view_of(now, entity, false, NULL, &view))
        return status_fail(status, "\"%s\" is not a camera", ecs_name_of(now.world, entity));
    const ray along = camera_ray(&view, pixel);
    return simulator_drag(engine_simulator(asked->running), physics_author(asked), &along, view.to_stage[2], status);
}

static void answer(exchange *asked, const char *const *members,
                   bool (*act)(const exchange *asked, stage_state now, const json_t *body, scrim_status *status))
{
    json_t *body = physics_read_body(asked, members);
    if (!body)
        return;
    stage_moment moment = {0};
    const scrim_world *lender = engine_stage(asked->running, &moment), *snapshot = engine_snapshot(asked->running);
    scrim_status status;
    if (act(asked, (stage_state){snapshot, &moment}, body, &status))
        physics_route_status(asked);
    else
        exchange_fail(asked, &status);
    stage_moment_finish(&moment);
    shared_release(snapshot);
    shared_release(lender);
    json_decref(body);
}

void physics_route_grab(exchange *asked)
{
    answer(asked, SCRIM_NAMES("entity", "point"), grab);
}

void physics_route_drag(exchange *asked)
{
    answer(asked, SCRIM_NAMES("camera", "to"), drag);
}

void physics_route_let_go(exchange *asked)
{
    simulator_let_go(engine_simulator(asked->running), physics_author(asked));
    physics_route_status(asked);
}
