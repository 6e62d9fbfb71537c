#include "sampling.h"

#include <string.h>

#include "base/shared.h"
#include "doc/value.h"
#include "show/live_values.h"
#include "show/schedule.h"
#include "show/transport.h"

/* Other edits wait meanwhile. */
enum { MOST_SAMPLES = 100000 };

static bool follow(scrim_world *run, const char *address, int64_t start, int64_t end, json_t *values,
                   scrim_status *status)
{
    scrim_entity entity;
    ecs_place place;
    scrim_field field;
    if (!address)
        return status_fail(status, "each of \"addresses\" must be text");
    if (ecs_address_find(run, address, &entity, &place, &field, status) != ECS_FOUND)
        return false;
    field.offset = 0;
    json_t *changes = json_array();
    ecs_value before = {0};
    for (int64_t frame = start; frame < end; frame++) {
        *MODIFY(run, show_root(run), transport) = (transport){TRANSPORT_PAUSED, frame};
        ecs_value now = {0};
        live_value(run, entity, &place, &now);
        if (frame == start || memcmp((const char *)&now, (const char *)&before, place.bytes) != 0)
            json_array_append_new(changes, json_pack("[Io?]", (json_int_t)frame, value_write(run, &field, &now)));
        before = now;
    }
    json_object_set_new(values, address, changes);
    return true;
}

bool sampling_reply(const document *doc, const json_t *addresses, int64_t start, int64_t end, json_t *reply,
                    scrim_status *status)
{
    if (!json_is_array(addresses))
        return status_fail(status, "it needs \"addresses\", as a list");
    if (start < 0 || end <= start)
        return status_fail(status, "\"start\" must be 0 or more, and \"end\" must come after it");
    if ((double)json_array_size(addresses) * (double)(end - start) > MOST_SAMPLES)
        return status_fail(status, "the addresses times the frames may be at most %d", MOST_SAMPLES);
    const scrim_world *snapshot = ecs_snapshot(doc_world(doc));
    scrim_world *run = ecs_run_world_create(snapshot);
    json_t *values = json_object();
    json_object_set_new(reply, "values", values);
    json_object_set_new(reply, "duration", json_integer(timeline_duration(run, show_root(run))));
    bool good = true;
    for (size_t i = 0; good && i < json_array_size(addresses); i++)
        good = follow(run, json_string_value(json_array_get(addresses, i)), start, end, values, status);
    scrim_world_destroy(run);
    shared_release(snapshot);
    return good;
}
