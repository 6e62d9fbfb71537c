#include "show/activity.h"

#include "base/shared.h"
#include "behaviours/flow.h"
#include "ecs/names.h"
#include "live/overrides.h"

static void take_behaviours(activity *self, const scrim_world *world)
{
    scrim_query *all = ecs_query_reading(world, (scrim_term[]){{"behaviour"}, {0}}, NULL);
    EACH_MATCH (all) {
        const scrim_entity entity = MATCHED_ENTITY;
        behaviour_activity own = {entity, behaviour_times_acted(world, entity),
                                  .enabled = behaviour_is_enabled(world, entity)};
        own.waiting = behaviour_is_waiting(world, entity, &own.seconds_left);
        if (ecs_name_is_listed(world, entity))
            ARRAY_PUSH(self->behaviours, own);
    }
    scrim_query_destroy(all);
}

static void take_override(activity *self, const scrim_world *world, scrim_entity entity, const override *own)
{
    if (own->type != ecs_type_of(world, own->place.component) || !scrim_get(world, entity, own->place.component))
        return; /* its field has been edited away */
    const override_activity taken = {entity, own->place, override_value(own), own->ticks < own->fade_ticks};
    if (taken.place.type == SCRIM_TEXT)
        shared_retain(taken.value.text);
    ARRAY_PUSH(self->overrides, taken);
}

void activity_take(activity *self, const scrim_world *world)
{
    take_behaviours(self, world);
    scrim_query *all = ecs_query_reading(world, (scrim_term[]){{overrides_desc.name}, {0}}, NULL);
    EACH_MATCH (all)
        ARRAY_EACH (each, *MATCHED(0, overrides)->list)
            take_override(self, world, MATCHED_ENTITY, each);
    scrim_query_destroy(all);
}

void activity_finish(activity *self)
{
    ARRAY_EACH (each, self->overrides)
        if (each->place.type == SCRIM_TEXT)
            shared_release(each->value.text);
    ARRAY_FREE(self->behaviours);
    ARRAY_FREE(self->overrides);
}
