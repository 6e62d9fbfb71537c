/* The pictures of a projection as its map reads them: premultiplied, and halved along each axis that shrinks. */
#pragma once

#include "base/jobs.h"
#include "cpu/project/parts.h"

typedef struct surface_levels {
    const picture *shown; /* holds a reference */
    picture *levels[SLOT_OUTSIDE];
    uint64_t made;    /* a bit for each level that is of `shown` */
    texel outside[4]; /* the first, and room to read past it */
} surface_levels;

/* Its zero value is empty. */
typedef struct level_store {
    ARRAY(surface_levels) surfaces;
    ARRAY(slot) slots;
    ARRAY(atomic_bool) used; /* for each slot. Those that are not halved count as used in any case */
} level_store;

/* Before a new map is made: no slot is used. */
void levels_begin(level_store *self, uint32_t surface_count);
/* Makes each slot that is used show the surface's picture, which may be null. */
void levels_fill(level_store *self, const projection *parts, const picture *const *shown, const project_kernels *run,
                 jobs *pool);
void levels_finish(level_store *self);
