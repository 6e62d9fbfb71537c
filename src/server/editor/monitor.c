/* What the Control workspace watches: messages, ports, behaviours and overrides. */
#include "editor/routes.h"

#include "base/shared.h"
#include "control/control.h"
#include "doc/value.h"
#include "ecs/names.h"
#include "show/activity.h"

bool editor_read_cursor(const exchange *asked, int64_t *after)
{
    const char *given = exchange_parameter(asked, "after");
    if (!given || (text_to_int(given, after) && *after >= 0))
        return true;
    exchange_refuse(asked, 400, "\"after\" must be the cursor of an earlier reply, not \"%s\"", given);
    return false;
}

void editor_route_messages(exchange *asked)
{
    int64_t after = -1;
    const bool learning = exchange_parameter(asked, "learning");
    if (editor_read_cursor(asked, &after))
        exchange_reply_json(asked, 200, control_traffic(asked->desc->desks, after, learning), 0);
}

void editor_route_ports(exchange *asked)
{
    json_t *ports = control_ports(asked->desc->desks);
    json_object_set_new(ports, "address", json_string(asked->desc->address));
    exchange_reply_json(asked, 200, ports, 0);
}

typedef struct activity_question {
    const scrim_world *snapshot;
    activity taken;
} activity_question;

static void ask_activity(const show_run *run, engine_counts counts, void *context)
{
    (void)counts;
    activity_question *answer = context;
    answer->snapshot = shared_retain(ecs_run_world_snapshot(show_run_world(run)));
    activity_take(&answer->taken, show_run_world(run));
}

static json_t *behaviour_json(const scrim_world *world, const behaviour_activity *own)
{
    return json_pack("{s:s, s:I, s:b, s:o*}", "id", ecs_name_of(world, own->entity), "times", (json_int_t)own->times,
                     "enabled", own->enabled, "waiting", own->waiting ? json_real(own->seconds_left) : NULL);
}

static json_t *override_json(const scrim_world *world, const override_activity *own)
{
    char name[PLACE_LONGEST_NAME];
    place_name(ecs_type_of(world, own->place.component), &own->place, name);
    scrim_field field;
    if (ecs_place_find(world, name, &(ecs_place){0}, &field, NULL) != ECS_FOUND)
        return NULL;
    field.offset = 0;
    return json_pack("{s:s, s:s, s:o?, s:b}", "id", ecs_name_of(world, own->entity), "field", name, "value",
                     value_write(world, &field, &own->value), "fading", own->fading);
}

void editor_route_activity(exchange *asked)
{
    activity_question answer = {0};
    engine_ask(asked->running, ask_activity, &answer);
    json_t *behaviours = json_array(), *overrides = json_array();
    ARRAY_EACH (each, answer.taken.behaviours)
        json_array_append_new(behaviours, behaviour_json(answer.snapshot, each));
    ARRAY_EACH (each, answer.taken.overrides)
        json_array_append_new(overrides, override_json(answer.snapshot, each));
    activity_finish(&answer.taken);
    shared_release(answer.snapshot);
    exchange_reply_json(asked, 200, json_pack("{s:o, s:o}", "behaviours", behaviours, "overrides", overrides), 0);
}
