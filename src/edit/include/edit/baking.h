/* Baking: simulating a range of a snapshot into a file beside the show, and then the edit that plays it. */
#pragma once

#include <jansson.h>

#include "ecs/world.h"

typedef struct baking_desc {
    const scrim_world *snapshot;
    const char *folder; /* the show's */
    int64_t start, end; /* it stops before `end` */
    /* Null, or called after each frame. Returning false cancels the bake. */
    bool (*progress)(void *context, int64_t frames_done);
    void *context;
} baking_desc;

typedef struct baking baking;

bool baking_range_is_valid(int64_t start, int64_t end, scrim_status *status);

/* Does all the slow work, on any thread. Null, with the cause and with nothing written, after a failure or a cancel. */
baking *baking_run(const baking_desc *desc, scrim_status *status);
/* The arguments of the named edit "bake", which replies {"id": ID}. `world` is the one that the snapshot was taken of,
 * as it is now: it may have been edited meanwhile. */
json_t *baking_arguments(const baking *self, const scrim_world *world);
void baking_destroy(baking *self); /* accepts null */
