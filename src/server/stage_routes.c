#include "routes.h"

#include <math.h>

#include "base/shared.h"
#include "rules/steering.h"
#include "show/stage_moment.h"

static bool read_coordinate(const exchange *asked, const char *name, float *number)
{
    const char *text = exchange_parameter(asked, name);
    json_t *value = text ? json_loads(text, JSON_DECODE_ANY, NULL) : NULL;
    const bool good = json_is_number(value) && fabs(json_number_value(value)) <= 1e9;
    *number = good ? (float)json_number_value(value) : 0;
    json_decref(value);
    return good;
}

void route_pick(exchange *asked)
{
    float pixel[2];
    if (!read_coordinate(asked, "x", &pixel[0]) || !read_coordinate(asked, "y", &pixel[1])) {
        exchange_refuse(asked, 400, "it needs ?x= and &y=, in pixels from the top left of the camera's picture");
        return;
    }
    stage_moment moment = {0};
    const scrim_world *lender = engine_stage(asked->running, &moment), *snapshot = engine_snapshot(asked->running);
    scrim_status status;
    json_t *reply = steering_pick((stage_state){snapshot, &moment}, exchange_part(asked, 1), pixel, &status);
    stage_moment_finish(&moment);
    shared_release(snapshot);
    shared_release(lender);
    if (reply)
        exchange_reply_json(asked, 200, reply, 0);
    else
        exchange_refuse(asked, 404, "%s", status.message);
}
