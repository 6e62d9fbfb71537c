/* The indexes are trees, grouped by timeline:
 *   layers   from start to end; and in group 0, the prototypes of spawned layers, from 0
 *   breaks   from their frame to one past their fade
 *   cues     by frame; and in group 0, by number
 *   triggers of `when.frame`, on their frame
 *   surfaces grouped by output instead */
#include "show/schedule.h"

#include "behaviours/when_frame.h"
#include "ecs/names.h"
#include "physics/playback.h"
#include "show/effects/chain.h"
#include "show/surface.h"
#include "stage/moves.h"

/* What each entity, by its index, has in a tree now, which it may have lost the components to work out. */
typedef struct ledger {
    scrim_component owner;
    ARRAY(tree_entry) entries;
} ledger;

struct schedule_indexer {
    scrim_world *world;
    rational fps;
    scrim_watch *layer_watches[6], *break_watch, *cue_watch, *chain_watch, *surface_watch, *trigger_watch;
    ledger layers, breaks, cues, cue_numbers, surfaces, triggers;
    ARRAY(scrim_entity) affected;
    move_indexer *moves;
    bake_indexer *bakes;
};

schedule_indexer *schedule_indexer_create(scrim_world *world)
{
    schedule_indexer *self = NEW(schedule_indexer);
    *self = (schedule_indexer){
        .world = world,
        .fps = {0, 1},
        .layer_watches = {scrim_watch_create(world, COMPONENT(layer)), scrim_watch_create(world, COMPONENT(clip)),
                          scrim_watch_create(world, COMPONENT(clip_asset)),
                          scrim_watch_create(world, COMPONENT(animate)), scrim_watch_create(world, COMPONENT(bake)),
                          scrim_watch_create(world, COMPONENT(bake_asset))},
        .break_watch = scrim_watch_create(world, COMPONENT(section_break)),
        .cue_watch = scrim_watch_create(world, COMPONENT(cue)),
        .chain_watch = scrim_watch_create(world, COMPONENT(chain)),
        .surface_watch = scrim_watch_create(world, COMPONENT(surface)),
        .trigger_watch = scrim_watch_create(world, COMPONENT(when_frame)),
        .triggers = {COMPONENT(when_frame)},
        .surfaces = {COMPONENT(surface)},
        .layers = {COMPONENT(layer)},
        .breaks = {COMPONENT(section_break)},
        .cues = {COMPONENT(cue)},
        .cue_numbers = {COMPONENT(cue)},
        .moves = move_indexer_create(world),
        .bakes = bake_indexer_create(world),
    };
    return self;
}

void schedule_indexer_destroy(schedule_indexer *self)
{
    if (!self)
        return;
    for (size_t i = 0; i < COUNT_OF(self->layer_watches); i++)
        scrim_watch_destroy(self->layer_watches[i]);
    scrim_watch_destroy(self->break_watch);
    scrim_watch_destroy(self->cue_watch);
    scrim_watch_destroy(self->chain_watch);
    scrim_watch_destroy(self->surface_watch);
    scrim_watch_destroy(self->trigger_watch);
    ARRAY_FREE(self->triggers.entries);
    ARRAY_FREE(self->surfaces.entries);
    ARRAY_FREE(self->layers.entries);
    ARRAY_FREE(self->breaks.entries);
    ARRAY_FREE(self->cues.entries);
    ARRAY_FREE(self->cue_numbers.entries);
    ARRAY_FREE(self->affected);
    move_indexer_destroy(self->moves);
    bake_indexer_destroy(self->bakes);
    free(self);
}

/* Gives the entity this entry, or none if its `value` is 0. Returns the one that it had. */
static tree_entry enter(scrim_world *world, ledger *book, scrim_entity entity, tree_entry entry)
{
    ARRAY_RESERVE(book->entries, (size_t)ecs_entity_index(entity) + 1);
    tree_entry *slot = &book->entries.items[ecs_entity_index(entity)], old = *slot;
    if (!entry.value && old.value != entity.bits)
        return entry; /* its index may be another's by now */
    if (old.value == entry.value && old.group == entry.group && old.number == entry.number && old.end == entry.end &&
        old.text == entry.text)
        return old;
    const tree **root = (const tree **)ecs_index_slot(world, book->owner);
    if (old.value)
        tree_remove(root, old);
    if (entry.value)
        tree_insert(root, entry);
    *slot = entry;
    return old;
}

static void index_layer(schedule_indexer *self, scrim_entity entity)
{
    const layer *placed = GET(self->world, entity, layer);
    tree_entry entry = {0};
    if (placed && !ecs_name_is_listed(self->world, entity))
        entry = (tree_entry){.value = entity.bits, .end = layer_duration(self->world, entity)};
    else if (placed)
        entry = (tree_entry){timeline_named(self->world, placed->timeline).bits, placed->start, NULL, entity.bits,
                             placed->start + layer_duration(self->world, entity)};
    enter(self->world, &self->layers, entity, entry);
    move_indexer_note(self->moves, entity);
    bake_indexer_note(self->bakes, entity);
}

static void note_affected(void *context, const tree_entry *entry)
{
    schedule_indexer *self = context;
    ARRAY_PUSH(self->affected, (scrim_entity){entry->value});
}

/* Which an edit of many breaks soon comes to, and must not go on to do for each of them. */
static bool affects_all(const schedule_indexer *self)
{
    return self->affected.count > self->layers.entries.capacity;
}

/* A layer with no end of its own lasts until the next break, so those of the section before one depend on it. */
static void note_section_before(schedule_indexer *self, tree_entry at)
{
    scrim_entity line = {at.group};
    mark previous = schedule_break_before(self->world, line, at.number);
    if (at.value && !affects_all(self))
        schedule_visit_layers(self->world, line, previous.entity.bits ? previous.frame : INT64_MIN, at.number,
                              note_affected, self);
}

static void index_break(schedule_indexer *self, scrim_entity entity)
{
    const section_break *stop = GET(self->world, entity, section_break);
    tree_entry entry = {0};
    if (stop && ecs_name_is_listed(self->world, entity))
        entry = (tree_entry){timeline_named(self->world, stop->timeline).bits, stop->frame, NULL, entity.bits,
                             stop->frame + stop->fade + 1};
    tree_entry old = enter(self->world, &self->breaks, entity, entry);
    if (old.value == entry.value && old.group == entry.group && old.number == entry.number)
        return;
    note_section_before(self, old);
    note_section_before(self, entry);
}

static void index_cue(schedule_indexer *self, scrim_entity entity)
{
    const cue *called = GET(self->world, entity, cue);
    tree_entry by_frame = {0}, by_number = {0};
    if (called && ecs_name_is_listed(self->world, entity)) {
        by_frame = (tree_entry){timeline_named(self->world, called->timeline).bits, called->frame, called->number,
                                entity.bits};
        by_number = (tree_entry){.text = called->number, .value = entity.bits};
    }
    enter(self->world, &self->cues, entity, by_frame);
    enter(self->world, &self->cue_numbers, entity, by_number);
}

static void index_surface(schedule_indexer *self, scrim_entity entity)
{
    const surface *placed = GET(self->world, entity, surface);
    tree_entry entry = {0};
    if (placed && placed->output.bits && ecs_name_is_listed(self->world, entity))
        entry = (tree_entry){placed->output.bits, .value = entity.bits, .end = 1};
    enter(self->world, &self->surfaces, entity, entry);
}

static void index_trigger(schedule_indexer *self, scrim_entity entity)
{
    const when_frame *own = GET(self->world, entity, when_frame);
    tree_entry entry = {0};
    if (own)
        entry = (tree_entry){timeline_named(self->world, own->timeline).bits, own->frame, NULL, entity.bits,
                             own->frame + 1};
    enter(self->world, &self->triggers, entity, entry);
}

void schedule_indexer_update(schedule_indexer *self)
{
    scrim_entity entity;
    while (scrim_watch_next(self->chain_watch, &entity))
        chain_index(self->world, entity);
    while (scrim_watch_next(self->surface_watch, &entity))
        index_surface(self, entity);
    while (scrim_watch_next(self->trigger_watch, &entity))
        index_trigger(self, entity);
    while (scrim_watch_next(self->cue_watch, &entity))
        index_cue(self, entity);
    while (scrim_watch_next(self->break_watch, &entity))
        index_break(self, entity);
    if (affects_all(self) || !rational_equal(self->fps, show_fps(self->world))) {
        self->fps = show_fps(self->world);
        self->affected.count = 0;
        for (size_t i = 0; i < self->layers.entries.capacity; i++)
            if (self->layers.entries.items[i].value)
                note_affected(self, &self->layers.entries.items[i]);
    }
    ARRAY_EACH (each, self->affected)
        index_layer(self, *each);
    self->affected.count = 0;
    for (size_t i = 0; i < COUNT_OF(self->layer_watches); i++)
        while (scrim_watch_next(self->layer_watches[i], &entity))
            index_layer(self, entity);
    move_indexer_update(self->moves);
    bake_indexer_update(self->bakes);
}
