#include "show/stage_moment.h"

#include <string.h>

#include "base/shared.h"
#include "ecs/curves.h"
#include "live/overrides.h"

struct stage_recorder {
    const scrim_world *run;
    scrim_query *changing[4];
};

const stage_moment stage_at_rest;

void stage_moment_drop_live(stage_moment *self)
{
    shared_release(self->live.lender);
    self->live = (live_physics){0};
}

void stage_moment_finish(stage_moment *self)
{
    stage_moment_drop_live(self);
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

/* Makes room after the last value's bytes, and returns where the next one's would begin. */
static size_t reserve_bytes(stage_moment *self, size_t size)
{
    const size_t alignment = _Alignof(max_align_t),
                 end = self->bytes.count + (size + alignment - 1) / alignment * alignment;
    ARRAY_RESERVE(self->bytes, end);
    return end;
}

static void begin_entity(stage_moment *self, scrim_entity entity)
{
    ARRAY_RESERVE(self->firsts, (size_t)ecs_entity_index(entity) + 1);
    self->firsts.items[ecs_entity_index(entity)] = (uint32_t)self->values.count + 1;
}

/* The entity's values begin again at the end, with the pose first, where it is found first. */
void stage_moment_pose(stage_moment *self, scrim_entity entity, const transform *pose)
{
    const size_t first = first_of(self, entity), count = self->values.count, offset = self->bytes.count;
    self->bytes.count = reserve_bytes(self, sizeof *pose);
    memcpy(self->bytes.items + offset, pose, sizeof *pose);
    begin_entity(self, entity);
    ARRAY_PUSH(self->values, (stage_value){entity, COMPONENT(transform), (uint32_t)offset});
    for (size_t i = first; i < count && self->values.items[i].entity.bits == entity.bits; i++)
        ARRAY_PUSH(self->values, self->values.items[i]);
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
    const size_t offset = moment->bytes.count, end = reserve_bytes(moment, type->desc.bytes);
    if (!live_read(run, entity, component, when, moment->bytes.items + offset))
        return;
    moment->bytes.count = end;
    if (first_of(moment, entity) == moment->values.count)
        begin_entity(moment, entity);
    ARRAY_PUSH(moment->values, (stage_value){entity, component, (uint32_t)offset});
}

static void copy_entity(const scrim_world *run, key_time when, scrim_entity entity, stage_moment *moment)
{
    if (first_of(moment, entity) < moment->values.count)
        return;
    if (GET(run, entity, timeline))
        when = live_key_time(run, entity);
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
