/* The table, and the routes that steer the live simulation and baking. */
#include "editor/physics/routes.h"

#include <math.h>

#include "base/shared.h"
#include "ecs/names.h"
#include "edit/baking.h"
#include "engine/baker.h"
#include "engine/simulator.h"
#include "show/entities.h"
#include "show/physics/setup.h"

json_t *physics_read_body(exchange *asked, const char *const *names)
{
    json_t *body = asked->body_unread ? exchange_read_json(asked) : json_object();
    if (body && !json_is_object(body)) {
        exchange_refuse(asked, 400, "the body must be a JSON object");
        json_decref(body);
        return NULL;
    }
    for (void *each = json_object_iter(body); each; each = json_object_iter_next(body, each)) {
        text_guess guess = {.wanted = json_object_iter_key(each)};
        for (const char *const *name = names; *name; name++)
            text_guess_offer(&guess, *name);
        if (!text_equal(guess.best, guess.wanted)) {
            exchange_refuse(asked, 400, "it takes no \"%s\"; the nearest is \"%s\"", guess.wanted, guess.best);
            json_decref(body);
            return NULL;
        }
    }
    return body;
}

const char *physics_author(const exchange *asked)
{
    const char *author = exchange_parameter(asked, "author");
    return author ? author : "";
}

static const char *id_or_null(const scrim_world *world, scrim_entity entity)
{
    return ecs_name_is_listed(world, entity) ? ecs_name_of(world, entity) : NULL;
}

static json_t *live_json(const scrim_world *world, const simulator_report *live)
{
    static const char *const states[] = {"off", "running", "paused", "failed"};
    if (live->state == SIMULATOR_OFF)
        return json_pack("{s:s}", "state", states[live->state]);
    return json_pack("{s:s, s:I, s:I, s:f, s:s?, s:o*}", "state", states[live->state], "start", (json_int_t)live->start,
                     "frame", (json_int_t)live->frame, "speed", round(live->speed * 1000) / 1000, "grabbed",
                     id_or_null(world, live->grabbed), "error",
                     live->state == SIMULATOR_FAILED ? doc_json_message(live->failure.message) : NULL);
}

static json_t *baking_json(const scrim_world *world, const baker_report *job)
{
    static const char *const states[] = {"idle", "baking", "done", "cancelled", "failed"};
    if (job->state == BAKER_IDLE)
        return json_pack("{s:s}", "state", states[job->state]);
    return json_pack("{s:s, s:I, s:I, s:I, s:s*, s:o*}", "state", states[job->state], "start", (json_int_t)job->start,
                     "end", (json_int_t)job->end, "frame", (json_int_t)job->start + job->frames_done, "id",
                     id_or_null(world, job->made), "error",
                     job->state == BAKER_FAILED ? doc_json_message(job->failure.message) : NULL);
}

void physics_route_status(exchange *asked)
{
    const simulator_report live = simulator_report_of(engine_simulator(asked->running));
    const baker_report job = baker_report_of(engine_baker(asked->running));
    const scrim_world *world = engine_snapshot(asked->running);
    json_t *reply = json_pack("{s:o, s:o}", "live", live_json(world, &live), "baking", baking_json(world, &job));
    shared_release(world);
    exchange_reply_json(asked, 200, reply, 0);
}

static void route_simulate(exchange *asked)
{
    scrim_status status;
    if (simulator_run(engine_simulator(asked->running), physics_author(asked), &status))
        physics_route_status(asked);
    else
        exchange_fail(asked, &status);
}

static void route_pause(exchange *asked)
{
    simulator_pause(engine_simulator(asked->running));
    physics_route_status(asked);
}

static void route_reset(exchange *asked)
{
    simulator_reset(engine_simulator(asked->running));
    physics_route_status(asked);
}

static bool read_frame(const json_t *body, const char *name, int64_t *frame, scrim_status *status)
{
    const json_t *given = json_object_get(body, name);
    const double number = json_is_number(given) ? json_number_value(given) : -1;
    if (given && !(number >= 0 && number <= SHOW_LAST_FRAME && number == floor(number)))
        return status_fail(status, "\"%s\" must be a whole frame, from 0 to %.0f", name, SHOW_LAST_FRAME);
    *frame = given ? (int64_t)number : *frame;
    return true;
}

static void route_bake(exchange *asked)
{
    json_t *body = physics_read_body(asked, SCRIM_NAMES("start", "end"));
    if (!body)
        return;
    const scrim_world *world = engine_snapshot(asked->running);
    int64_t start = 0, end = baking_default_end(world);
    shared_release(world);
    scrim_status status;
    const char *author;
    if (exchange_author(asked, &author, &status) && read_frame(body, "start", &start, &status) &&
        read_frame(body, "end", &end, &status) && baking_range_is_valid(start, end, &status) &&
        baker_start(engine_baker(asked->running), start, end, author, &status))
        physics_route_status(asked);
    else
        exchange_fail(asked, &status);
    json_decref(body);
}

static void route_cancel(exchange *asked)
{
    baker_cancel(engine_baker(asked->running));
    physics_route_status(asked);
}

static void route_bakes(exchange *asked)
{
    const scrim_world *world = engine_snapshot(asked->running);
    entity_list found = {0};
    entities_with(world, "bake", &found);
    json_t *bakes = json_array();
    ARRAY_EACH (each, found) {
        const bake_data *data = bake_data_of(world, *each);
        json_array_append_new(bakes, json_pack("{s:s, s:b, s:b, s:o*}", "id", ecs_name_of(world, *each), "ready",
                                               data != NULL, "stale", bake_is_stale(world, *each), "engine",
                                               data ? doc_json_message(data->engine) : NULL));
    }
    json_t *reply = json_pack("{s:o, s:I}", "bakes", bakes, "end", (json_int_t)baking_default_end(world));
    ARRAY_FREE(found);
    shared_release(world);
    exchange_reply_json(asked, 200, reply, 0);
}

void physics_dispatch(exchange *asked)
{
    static const api_route routes[] = {
        {"GET", "status", 1, physics_route_status},
        {"POST", "simulate", 1, route_simulate},
        {"POST", "pause", 1, route_pause},
        {"POST", "reset", 1, route_reset},
        {"DELETE", "grab", 1, physics_route_let_go},
        {"PATCH", "grab", 1, physics_route_drag},
        {"POST", "grab", 1, physics_route_grab},
        {"DELETE", "bake", 1, route_cancel},
        {"POST", "bake", 1, route_bake},
        {"GET", "bakes", 1, route_bakes},
        {"GET", "values", 1, physics_route_values},
        {"POST", "series", 1, physics_route_series},
        {"POST", "series.csv", 1, physics_route_csv},
    };
    json_array_remove(asked->path, 0);
    exchange_dispatch(asked, routes, COUNT_OF(routes));
}
