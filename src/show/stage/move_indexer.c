/* An edit costs the moves of the targets that it touches. One that only changes what keys say costs nothing here. */
#include "stage/moves.h"

#include "base/memory.h"
#include "base/shared.h"
#include "ecs/names.h"
#include "show/schedule.h"

struct move_indexer {
    scrim_world *world;
    scrim_watch *keys_watch, *name_watch, *curve_watch;
    ARRAY(move) known;     /* by entity index */
    const tree *by_target; /* the entities of those, grouped by target */
    const tree *stale;     /* the targets to chart again */
};

move_indexer *move_indexer_create(scrim_world *world)
{
    move_indexer *self = NEW(move_indexer);
    *self = (move_indexer){.world = world,
                           .keys_watch = scrim_watch_create(world, COMPONENT(keys)),
                           .name_watch = scrim_watch_create(world, ECS_NAME),
                           .curve_watch = scrim_watch_create(world, COMPONENT(stage_curve))};
    return self;
}

void move_indexer_destroy(move_indexer *self)
{
    scrim_watch_destroy(self->keys_watch);
    scrim_watch_destroy(self->name_watch);
    scrim_watch_destroy(self->curve_watch);
    ARRAY_FREE(self->known);
    shared_release(self->by_target);
    shared_release(self->stale);
    free(self);
}

/* Zero unless it is an enabled move with a target. */
static move move_of(const scrim_world *world, scrim_entity entity)
{
    const animate *given = GET(world, entity, animate);
    const layer *placed = GET(world, entity, layer);
    if (!given || !placed || !placed->enabled || !given->target.bits)
        return (move){0};
    bool spawned = !ecs_name_is_listed(world, entity);
    int64_t start = spawned ? 0 : placed->start;
    return (move){.entity = entity,
                  .target = given->target,
                  .line = timeline_named(world, placed->timeline),
                  .start = start,
                  .end = start + layer_duration(world, entity),
                  .track = placed->track,
                  .axes = axes_moved(world, entity),
                  .holds = given->end == ANIMATE_HOLD,
                  .spawned = spawned};
}

static bool is_same(const move *a, const move *b)
{
    return a->entity.bits == b->entity.bits && a->target.bits == b->target.bits && a->line.bits == b->line.bits &&
           a->start == b->start && a->end == b->end && a->track == b->track && a->axes == b->axes &&
           a->holds == b->holds && a->spawned == b->spawned;
}

static void mark_stale(move_indexer *self, scrim_entity target)
{
    const tree_entry key = {.value = target.bits}, *found = tree_from(self->stale, key);
    if (!found || found->value != key.value)
        tree_insert(&self->stale, key);
}

static move *known_as(const move_indexer *self, scrim_entity entity)
{
    move *slot = ecs_entity_index(entity) < self->known.capacity ? &self->known.items[ecs_entity_index(entity)] : NULL;
    return slot && slot->entity.bits == entity.bits ? slot : NULL;
}

void move_indexer_note(move_indexer *self, scrim_entity entity)
{
    move now = move_of(self->world, entity);
    if (!now.entity.bits && !known_as(self, entity))
        return;
    ARRAY_RESERVE(self->known, (size_t)ecs_entity_index(entity) + 1);
    move *slot = &self->known.items[ecs_entity_index(entity)];
    if (is_same(slot, &now))
        return;
    if (slot->entity.bits) {
        tree_remove(&self->by_target, (tree_entry){slot->target.bits, .value = slot->entity.bits, .end = 1});
        mark_stale(self, slot->target);
    }
    if (now.entity.bits) {
        tree_insert(&self->by_target, (tree_entry){now.target.bits, .value = entity.bits, .end = 1});
        mark_stale(self, now.target);
    }
    *slot = now;
}

typedef struct gathering {
    const move_indexer *self;
    ARRAY(move) list;
} gathering;

static void gather(void *context, const tree_entry *entry)
{
    gathering *work = context;
    ARRAY_PUSH(work->list, work->self->known.items[ecs_entity_index((scrim_entity){entry->value})]);
}

static void chart_target(const move_indexer *self, scrim_entity target)
{
    gathering work = {self};
    tree_visit(self->by_target, target.bits, 0, 1, gather, &work);
    moves *own = work.list.count ? ADD(self->world, target, moves) : NULL;
    if (own) {
        shared_release(own->chart);
        own->chart = move_chart_create(self->world, work.list.items, work.list.count);
    } else {
        scrim_remove(self->world, target, COMPONENT(moves));
    }
    ARRAY_FREE(work.list);
}

/* A move sets nothing along a curve that does not exist. */
static void follow_curves(move_indexer *self)
{
    bool came_or_went = false;
    scrim_entity entity;
    for (scrim_change change; (change = scrim_watch_next(self->curve_watch, &entity));)
        came_or_went |= change != SCRIM_CHANGED;
    for (size_t i = 0; came_or_went && i < self->known.capacity; i++)
        if (self->known.items[i].entity.bits)
            move_indexer_note(self, self->known.items[i].entity);
}

void move_indexer_update(move_indexer *self)
{
    scrim_entity entity;
    while (scrim_watch_next(self->keys_watch, &entity))
        move_indexer_note(self, entity);
    while (scrim_watch_next(self->name_watch, &entity)) { /* ids settle ties */
        const move *renamed = known_as(self, entity);
        if (renamed)
            mark_stale(self, renamed->target);
    }
    follow_curves(self);
    for (const tree_entry *first; (first = tree_from(self->stale, (tree_entry){0}));) {
        tree_entry taken = *first;
        tree_remove(&self->stale, taken);
        chart_target(self, (scrim_entity){taken.value});
    }
}
