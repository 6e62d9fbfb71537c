#include "live/overrides.h"

#include <string.h>

#include "base/shared.h"
#include "ecs/curves.h"
#include "physics/playback.h"
#include "show/effects/chain.h"
#include "show/schedule.h"
#include "show/transport.h"
#include "stage/moves.h"

static const scrim_field overrides_fields[] = {ECS_SHARED_FIELD(overrides, list)};

const scrim_component_desc overrides_desc =
    SCRIM_COMPONENT(overrides, .name = "scrim.overrides", SCRIM_FIELDS(overrides_fields), .passing = true);

ecs_value override_value(const override *self)
{
    double amount = self->ticks < self->fade_ticks ? (double)self->ticks / (double)self->fade_ticks : 1;
    return ecs_place_mix(&self->place, &self->from, &self->to, amount);
}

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

static void override_finish(const override *self)
{
    if (self->place.type == SCRIM_TEXT) {
        shared_release(self->from.text);
        shared_release(self->to.text);
    }
    shared_release(self->type);
}

static void finish_list(void *block)
{
    override_list *list = block;
    ARRAY_EACH (each, *list)
        override_finish(each);
    ARRAY_FREE(*list);
}

static void remove_within(override_list *list, const ecs_place *place)
{
    size_t kept = 0;
    ARRAY_EACH (each, *list) {
        if (each->place.component.id == place->component.id && each->place.offset >= place->offset &&
            each->place.offset + each->place.bytes <= place->offset + place->bytes)
            override_finish(each);
        else
            list->items[kept++] = *each;
    }
    list->count = kept;
}

bool live_value(const scrim_world *run, scrim_entity entity, const ecs_place *place, ecs_value *value)
{
    _Alignas(max_align_t) char component[ECS_MOST_COMPONENT_BYTES];
    if (!live_read(run, entity, place->component, live_key_time(run, entity), component))
        return false;
    *value = ecs_place_get(place, component);
    return true;
}

void override_set(scrim_world *run, scrim_entity entity, const ecs_place *place, ecs_value value, int64_t fade_ticks)
{
    const ecs_type *type = ecs_type_of(run, place->component);
    if (!scrim_get(run, entity, place->component) || place->offset + place->bytes > type->desc.bytes)
        return;
    bool fades = fade_ticks > 0 && place->blends;
    override added = {*place, shared_retain(type), value, value, .fade_ticks = fades ? fade_ticks : 0};
    if (fades)
        live_value(run, entity, place, &added.from);
    if (place->type == SCRIM_TEXT) {
        shared_retain(added.from.text);
        shared_retain(added.to.text);
    }
    overrides *own = ADD(run, entity, overrides);
    if (!own->list)
        own->list = shared_create(sizeof *own->list, finish_list);
    remove_within(own->list, place);
    ARRAY_PUSH(*own->list, added);
}

bool override_touches(const scrim_world *run, scrim_entity entity, const ecs_place *place)
{
    const overrides *own = GET(run, entity, overrides);
    for (size_t i = 0; own && i < own->list->count; i++) {
        const ecs_place *set = &own->list->items[i].place;
        if (set->component.id == place->component.id && set->offset < place->offset + place->bytes &&
            place->offset < set->offset + set->bytes)
            return true;
    }
    return false;
}

void override_release(scrim_world *run, scrim_entity entity, const ecs_place *place)
{
    const overrides *own = GET(run, entity, overrides);
    if (!own)
        return;
    remove_within(own->list, place);
    if (!own->list->count)
        scrim_remove(run, entity, COMPONENT(overrides));
}

void overrides_advance(scrim_query *overridden)
{
    for (scrim_run run; scrim_query_next(overridden, &run);) {
        const overrides *lists = run.arrays[0];
        for (size_t i = 0; i < run.count; i++)
            ARRAY_EACH (each, *lists[i].list)
                each->ticks += each->ticks < each->fade_ticks;
    }
}

void overrides_release_all(scrim_world *run, scrim_query *overridden)
{
    for (scrim_run each; scrim_query_next(overridden, &each);)
        for (size_t i = 0; i < each.count; i++)
            scrim_remove(run, scrim_run_entity(&each, i), COMPONENT(overrides));
}
