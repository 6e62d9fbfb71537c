/* A show has few bakes, so an edit of one lays them all out again. Any other edit costs nothing here. */
#include "physics/playback.h"

#include <string.h>

#include "base/shared.h"
#include "show/entities.h"
#include "show/schedule.h"

struct bake_indexer {
    scrim_world *world;
    entity_list bakes, bodies; /* as last laid out */
    bool stale;
};

typedef ARRAY(bake_track) track_list;

bake_indexer *bake_indexer_create(scrim_world *world)
{
    bake_indexer *self = NEW(bake_indexer);
    self->world = world;
    return self;
}

void bake_indexer_destroy(bake_indexer *self)
{
    ARRAY_FREE(self->bakes);
    ARRAY_FREE(self->bodies);
    free(self);
}

void bake_indexer_note(bake_indexer *self, scrim_entity entity)
{
    self->stale |= GET(self->world, entity, bake) != NULL;
    ARRAY_EACH (each, self->bakes)
        self->stale |= each->bits == entity.bits;
}

static const bake_tracks *tracks_create(const bake_track *items, size_t count)
{
    bake_tracks *made = shared_create(sizeof *made + count * sizeof *items, NULL);
    made->count = count;
    memcpy(made->items, items, count * sizeof *items);
    return made;
}

static void list_tracks(const scrim_world *world, scrim_entity entity, track_list *whole, track_list *by_body)
{
    const bake *given = GET(world, entity, bake);
    const layer *placed = GET(world, entity, layer);
    const bake_data *data = bake_data_of(world, entity);
    if (!data || !placed || !placed->enabled)
        return;
    bake_track track = {{.entity = entity,
                         .line = timeline_named(world, placed->timeline),
                         .start = placed->start,
                         .end = placed->start + layer_duration(world, entity),
                         .track = placed->track,
                         .holds = given->end == ANIMATE_HOLD},
                        data,
                        given->offset};
    ARRAY_PUSH(*whole, track);
    for (; track.place < data->body_count; track.place++) {
        track.timing.target = ((const scrim_entity *)given->bodies.items)[track.place];
        if (track.timing.target.bits && data->frames->bodies[track.place].flags & BODY_SIMULATED)
            ARRAY_PUSH(*by_body, track);
    }
}

static int compare_targets(const void *a, const void *b)
{
    const bake_track *first = a, *second = b;
    const int order = COMPARE(first->timing.target.bits, second->timing.target.bits);
    return order ? order : COMPARE(first->place, second->place);
}

static void give_tracks(bake_indexer *self, const track_list *by_body)
{
    for (size_t first = 0, after = 0; first < by_body->count; first = after) {
        const scrim_entity target = by_body->items[first].timing.target;
        while (after < by_body->count && by_body->items[after].timing.target.bits == target.bits)
            after++;
        baked *own = ADD(self->world, target, baked);
        if (!own)
            continue;
        shared_release(own->tracks);
        own->tracks = tracks_create(by_body->items + first, after - first);
        ARRAY_PUSH(self->bodies, target);
    }
}

void bake_indexer_update(bake_indexer *self)
{
    if (!self->stale)
        return;
    self->stale = false;
    ARRAY_EACH (each, self->bodies)
        scrim_remove(self->world, *each, COMPONENT(baked));
    self->bodies.count = 0;

    track_list whole = {0}, by_body = {0};
    entities_with(self->world, "bake", &self->bakes);
    ARRAY_EACH (each, self->bakes)
        list_tracks(self->world, *each, &whole, &by_body);
    ARRAY_SORT(by_body, compare_targets);
    give_tracks(self, &by_body);
    const void **index = ecs_index_slot(self->world, COMPONENT(bake));
    shared_release(*index);
    *index = whole.count ? tracks_create(whole.items, whole.count) : NULL;
    ARRAY_FREE(whole);
    ARRAY_FREE(by_body);
}
