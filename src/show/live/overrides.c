#include "live/overrides.h"

#include "base/shared.h"

static const scrim_field overrides_fields[] = {ECS_SHARED_FIELD(overrides, list)};

const scrim_component_desc overrides_desc =
    SCRIM_COMPONENT(overrides, .name = "scrim.overrides", SCRIM_FIELDS(overrides_fields), .passing = true);

ecs_value override_value(const override *self)
{
    double amount = self->ticks < self->fade_ticks ? (double)self->ticks / (double)self->fade_ticks : 1;
    return ecs_place_mix(&self->place, &self->from, &self->to, amount);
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
