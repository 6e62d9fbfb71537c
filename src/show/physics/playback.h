/* The bakes, laid out on the edit thread so that a tick only has to look a body's pose up. */
#pragma once

#include "show/physics/bake.h"
#include "stage/moves.h"

/* An enabled bake that has its data, which the same snapshot holds. */
typedef struct bake_track {
    move timing;
    const bake_data *data;
    int64_t offset;
    uint32_t place; /* of one body among its records */
} bake_track;

/* A shared block. The index of the `bake` component is one, of every bake. */
typedef struct bake_tracks {
    size_t count;
    bake_track items[];
} bake_tracks;

/* Each body that a bake moves has this. */
typedef struct baked {
    const bake_tracks *tracks;
} baked;

/* Sets the position and rotation of `pose`, if a bake has them on this tick. */
void bakes_apply(const scrim_world *run, scrim_entity target, transform *pose);

/* Keeps those up to date. It is told of each layer that the schedule indexes. */
typedef struct bake_indexer bake_indexer;

bake_indexer *bake_indexer_create(scrim_world *world);
void bake_indexer_note(bake_indexer *self, scrim_entity entity);
void bake_indexer_update(bake_indexer *self);
void bake_indexer_destroy(bake_indexer *self);
