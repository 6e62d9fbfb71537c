#include "rules/chains.h"

#include "show/effects/chain.h"

struct chain_reviewer {
    scrim_world *world;
    scrim_watch *chains, *effects;
};

chain_reviewer *chain_reviewer_create(scrim_world *world)
{
    chain_reviewer *self = NEW(chain_reviewer);
    *self = (chain_reviewer){world, scrim_watch_create(world, COMPONENT(chain)),
                             scrim_watch_create(world, COMPONENT(effect))};
    return self;
}

void chain_reviewer_destroy(chain_reviewer *self)
{
    scrim_watch_destroy(self->chains);
    scrim_watch_destroy(self->effects);
    free(self);
}

void chain_reviewer_update(chain_reviewer *self, problems *found)
{
    const logger log = problems_logger(found);
    scrim_entity entity;
    while (scrim_watch_next(self->chains, &entity)) {
        chain_index(self->world, entity);
        chain_review(self->world, entity, &log);
    }
    for (scrim_change change; (change = scrim_watch_next(self->effects, &entity));)
        if (change == SCRIM_ADDED)
            effect_review(self->world, entity, &log);
}
