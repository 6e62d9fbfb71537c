#include "show/live_values.h"

#include <string.h>

#include "ecs/curves.h"
#include "live/overrides.h"
#include "physics/playback.h"
#include "show/effects/chain.h"
#include "show/schedule.h"
#include "show/transport.h"
#include "stage/moves.h"

void live_apply_keys(const scrim_world *run, scrim_entity entity, scrim_component component, key_time when, void *value)
{
    const keys *keyed = GET(run, entity, keys);
    for (size_t i = 0; keyed && i < keyed->curves.count; i++) {
        const curve *each = (const curve *)keyed->curves.items + i;
        if (each->place.component.id == component.id) {
            ecs_value sampled = curve_sample(each, when.frame, when.waiting);
            ecs_place_set(&each->place, value, &sampled);
        }
    }
}

/* The one place that says what beats what: each step writes over those before it. */
static bool read_in_order(const scrim_world *run, scrim_entity entity, scrim_component component, key_time when,
                          const followers *pending, void *value)
{
    const void *own = scrim_get(run, entity, component);
    if (!own)
        return false;
    const ecs_type *type = ecs_type_of(run, component);
    memcpy(value, own, type->desc.bytes);

    bool is_pose = component.id == COMPONENT_transform;
    if (!is_pose || !GET(run, entity, animate)) /* a move's keys are its target's */
        live_apply_keys(run, entity, component, when, value);
    if (is_pose) {
        moves_apply(run, entity, pending, value);
        bakes_apply(run, entity, value);
    }
    const overrides *overridden = when.protected ? NULL : GET(run, entity, overrides);
    for (size_t i = 0; overridden && i < overridden->list->count; i++) {
        const override *each = &overridden->list->items[i];
        if (each->type == type) {
            ecs_value now = override_value(each);
            ecs_place_set(&each->place, value, &now);
        }
    }
    return true;
}

bool live_read(const scrim_world *run, scrim_entity entity, scrim_component component, key_time when, void *value)
{
    return read_in_order(run, entity, component, when, NULL, value);
}

void live_read_pose(const scrim_world *run, scrim_entity entity, const followers *pending, transform *pose)
{
    read_in_order(run, entity, COMPONENT(transform), live_key_time(run, entity), pending, pose);
}

static const layer *keyed_layer(const scrim_world *world, scrim_entity entity)
{
    return GET(world, GET(world, entity, effect) ? effect_layer(world, entity) : entity, layer);
}

static scrim_entity keyed_line(const scrim_world *world, scrim_entity entity, const layer *placed)
{
    return placed ? timeline_named(world, placed->timeline) : GET(world, entity, timeline) ? entity : show_root(world);
}

scrim_entity keys_timeline(const scrim_world *world, scrim_entity entity)
{
    return keyed_line(world, entity, keyed_layer(world, entity));
}

key_time live_key_time(const scrim_world *run, scrim_entity entity)
{
    const layer *placed = keyed_layer(run, entity);
    const transport *state = GET(run, keyed_line(run, entity, placed), transport);
    if (!state)
        return (key_time){0};
    return (key_time){state->frame + state->at_break - (placed ? placed->start : 0), state->at_break};
}

bool live_value(const scrim_world *run, scrim_entity entity, const ecs_place *place, ecs_value *value)
{
    _Alignas(max_align_t) char component[ECS_MOST_COMPONENT_BYTES];
    if (!live_read(run, entity, place->component, live_key_time(run, entity), component))
        return false;
    *value = ecs_place_get(place, component);
    return true;
}
