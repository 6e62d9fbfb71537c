#include "behaviours/spawn.h"

#include <string.h>

#include "base/shared.h"
#include "behaviours/flow.h"
#include "behaviours/install.h"
#include "show/schedule.h"

static const scrim_field spawns_fields[] = {ECS_SHARED_FIELD(spawns, live)};

const scrim_component_desc spawns_desc =
    SCRIM_COMPONENT(spawns, .name = "scrim.spawns", SCRIM_FIELDS(spawns_fields), .passing = true);

bool instance_is_moving(const scrim_world *run, const instance *self, const transport *state)
{
    bool locked = GET(run, self->prototype, layer)->section == SECTION_LOCKED;
    return state->state != TRANSPORT_PAUSED && !(locked && state->state == TRANSPORT_PARKED);
}

static void age_instances(const scrim_world *run, instances *live, const transport *state)
{
    size_t kept = 0;
    for (size_t i = 0; state->state != TRANSPORT_STOPPED && i < live->count; i++) {
        instance each = live->items[i];
        if (!GET(run, each.prototype, layer))
            continue;
        each.age += each.age < 0 || instance_is_moving(run, &each, state);
        if (each.age < layer_duration(run, each.prototype))
            live->items[kept++] = each;
    }
    live->count = kept;
}

static void age_spawns(scrim_query *timelines, const scrim_tick *now)
{
    EACH_MATCH (timelines)
        age_instances(now->world, MATCHED(0, spawns)->live, MATCHED(1, transport));
}

SYSTEM(spawns, age_spawns, {"scrim.spawns", SCRIM_WRITE}, {"scrim.transport"});

static const scrim_field do_spawn_fields[] = {
    SCRIM_FIELD(do_spawn, template, .help = "A template that makes a layer."),
    SCRIM_FIELD(do_spawn, limit, .initial = "8", .min = 1, .max = MOST_INSTANCES,
                .help = "How many of this behaviour's can be on at once. The oldest gives way."),
};

const void *do_spawn_prepare(const void *component, const ecs_preparer *with)
{
    const do_spawn *own = component;
    if (!*own->template)
        return ecs_prepare_warn(with, "template", "it names no template, so nothing is spawned");
    scrim_entity *prototype = shared_create(sizeof *prototype, NULL);
    *prototype = with->prototype(with, "template", own->template);
    return prototype;
}

static void make_room(instances *live, scrim_entity spawner, int32_t limit)
{
    size_t oldest = 0;
    int32_t own = 0;
    for (size_t i = live->count; i-- > 0;) {
        if (live->items[i].spawner.bits == spawner.bits) {
            oldest = i;
            own++;
        }
    }
    if (own < limit && live->count < MOST_INSTANCES)
        return;
    instance *leaving = &live->items[own < limit ? 0 : oldest];
    memmove(leaving, leaving + 1, (size_t)(&live->items[--live->count] - leaving) * sizeof *leaving);
}

static double spawn(const scrim_tick *now, scrim_entity entity, const void *component)
{
    const do_spawn *own = component;
    scrim_world *run = now->world;
    scrim_entity prototype = own->prototype ? *own->prototype : (scrim_entity){0};
    const layer *placed = GET(run, prototype, layer);
    scrim_entity line = placed ? timeline_named(run, placed->timeline) : (scrim_entity){0};
    const transport *state = GET(run, line, transport);
    if (!state)
        return 0;
    spawns *on = ADD(run, line, spawns);
    if (!on->live)
        on->live = shared_create(sizeof *on->live, NULL);
    make_room(on->live, entity, own->limit);
    /* A stopped timeline shows nothing, but the same behaviour may have told it to play from the next tick. */
    on->live->items[on->live->count++] = (instance){prototype, entity, ++on->live->last_serial, state->frame,
                                                    .age = state->state == TRANSPORT_STOPPED ? -1 : 0};
    return 0;
}

const scrim_component_desc do_spawn_desc =
    SCRIM_COMPONENT(do_spawn, .name = "do.spawn", SCRIM_FIELDS(do_spawn_fields), ACTION(spawn),
                    .help = "Plays a layer made from a template, from now until its end.");
