#include "generators/generated.h"

#include "base/shared.h"
#include "show/schedule.h"

static void finish_layer(void *block)
{
    generator_layer *self = block;
    ARRAY_EACH (take, self->takes)
        free(take->state);
    ARRAY_EACH (drawing, self->drawings) {
        ecs_type_release_values(self->type, drawing->values);
        free(drawing->values);
        shared_release(drawing->image);
        picture_pool_finish(&drawing->pool);
    }
    ARRAY_FREE(self->takes);
    ARRAY_FREE(self->drawings);
    shared_release(self->type);
}

generator_layer *generator_layer_for(scrim_world *run, scrim_entity entity)
{
    scrim_generator table;
    scrim_component component = generator_of(run, entity, &table);
    const randomness *chance = GET(run, entity, randomness);
    if (!component.id || !chance)
        return NULL;
    const ecs_type *type = ecs_type_of(run, component);
    generated *own = ADD(run, entity, generated);
    if (own->layer && own->layer->type == type && own->layer->seed == (uint64_t)chance->seed)
        return own->layer;
    shared_release(own->layer);
    generator_layer *self = shared_create(sizeof *self, finish_layer);
    *self = (generator_layer){component, shared_retain(type), table, (uint64_t)chance->seed, .seen = -1};
    self->values = shared_attach(self, type->desc.bytes);
    return own->layer = self;
}

scrim_generator_call generator_call_at(const generator_layer *self, const scrim_world *run, scrim_entity entity,
                                       int64_t ticks, key_time when)
{
    static const double no_controls[SCRIM_MAX_CONTROLS];
    static const uint32_t no_presses[SCRIM_MAX_CONTROLS];
    live_read(run, entity, self->component, when, self->values);
    rational fps = show_fps(run);
    return (scrim_generator_call){self->values, NULL, ticks, {fps.num, fps.den}, self->seed, no_controls, no_presses};
}

void generator_control(scrim_world *run, scrim_entity entity, uint32_t control, double value)
{
    generator_layer *self = generator_layer_for(run, entity);
    if (!self)
        return;
    self->control_changes += self->controls[control] != value;
    self->controls[control] = value;
    self->presses[control] += value != 0;
}

void generators_control_all(scrim_world *run, scrim_query *kept, const char *name, double value)
{
    for (scrim_run each; scrim_query_next(kept, &each);) {
        for (size_t i = 0; i < each.count; i++) {
            scrim_entity entity = scrim_run_entity(&each, i);
            scrim_generator table;
            int control = generator_of(run, entity, &table).id ? generator_find_control(&table, name) : -1;
            if (control >= 0)
                generator_control(run, entity, (uint32_t)control, value);
        }
    }
}
