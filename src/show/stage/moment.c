#include "show/stage_moment.h"

#include "ecs/curves.h"
#include "live/overrides.h"

struct stage_recorder {
    const scrim_world *run;
    scrim_query *changing[4];
};

const stage_moment stage_at_rest;

void stage_moment_finish(stage_moment *self)
{
    ARRAY_FREE(self->values);
    ARRAY_FREE(self->bytes);
    ARRAY_FREE(self->firsts);
}

/* `firsts` is never cleared: what is stale in it leads to another entity's values, or past the end. */
static size_t first_of(const stage_moment *self, scrim_entity entity)
{
    uint32_t index = ecs_entity_index(entity), first = index < self->firsts.capacity ? self->firsts.items[index] : 0;
    bool current = first && first <= self->values.count && self->values.items[first - 1].entity.bits == entity.bits;
    return current ? first - 1 : self->values.count;
}

const void *stage_moment_find(const stage_moment *self, scrim_entity entity, scrim_component component)
{
    const stage_value *values = self->values.items;
    for (size_t i = first_of(self, entity); i < self->values.count && values[i].entity.bits == entity.bits; i++)
        if (values[i].component.id == component.id)
            return self->bytes.items + values[i].offset;
    return NULL;
}

stage_recorder *stage_recorder_create(scrim_world *run)
{
    static const char *const causes[] = {"keys", "scrim.moves", "scrim.baked", "scrim.overrides"};
    stage_recorder *self = NEW(stage_recorder);
    self->run = run;
    for (size_t i = 0; i < COUNT_OF(causes); i++)
        self->changing[i] =
            scrim_query_create(run, (scrim_term[]){{causes[i]}, {"transform"}, {"layer", SCRIM_EXCLUDED}, {0}}, NULL);
    return self;
}

void stage_recorder_destroy(stage_recorder *self)
{
    for (size_t i = 0; self && i < COUNT_OF(self->changing); i++)
        scrim_query_destroy(self->changing[i]);
    free(self);
}

static void copy(const scrim_world *run, key_time when, scrim_entity entity, scrim_component component,
                 stage_moment *moment)
{
    const ecs_type *type = ecs_type_of(run, component);
    if (!type || !type->built_in || stage_moment_find(moment, entity, component))
        return;
    size_t offset = moment->bytes.count, alignment = _Alignof(max_align_t);
    size_t end = offset + (type->desc.bytes + alignment - 1) / alignment * alignment;
    ARRAY_RESERVE(moment->bytes, end);
    if (!live_read(run, entity, component, when, moment->bytes.items + offset))
        return;
    moment->bytes.count = end;
    if (first_of(moment, entity) == moment->values.count) {
        ARRAY_RESERVE(moment->firsts, (size_t)ecs_entity_index(entity) + 1);
        moment->firsts.items[ecs_entity_index(entity)] = (uint32_t)moment->values.count + 1;
    }
    ARRAY_PUSH(moment->values, (stage_value){entity, component, (uint32_t)offset});
}

static void copy_entity(const scrim_world *run, key_time when, scrim_entity entity, stage_moment *moment)
{
    if (first_of(moment, entity) < moment->values.count)
        return;
    if (scrim_get(run, entity, COMPONENT(moves)) || scrim_get(run, entity, COMPONENT(baked)))
        copy(run, when, entity, COMPONENT(transform), moment);
    const keys *keyed = GET(run, entity, keys);
    for (size_t i = 0; keyed && i < keyed->curves.count; i++)
        copy(run, when, entity, ((const curve *)keyed->curves.items)[i].place.component, moment);
    const overrides *overridden = GET(run, entity, overrides);
    for (size_t i = 0; overridden && i < overridden->list->count; i++)
        copy(run, when, entity, overridden->list->items[i].place.component, moment);
}

void stage_recorder_take(stage_recorder *self, stage_moment *moment)
{
    moment->values.count = moment->bytes.count = 0;
    moment->bake = bake_showing((stage_state){self->run});
    key_time when = live_key_time(self->run, (scrim_entity){0});
    for (size_t cause = 0; cause < COUNT_OF(self->changing); cause++)
        for (scrim_run run; scrim_query_next(self->changing[cause], &run);)
            for (size_t i = 0; i < run.count; i++)
                copy_entity(self->run, when, scrim_run_entity(&run, i), moment);
}
