/* Bakes: layers that play a recorded simulation. live_read() applies them, above object animation. */
#pragma once

#include "plan/bake.h"
#include "show/animation.h"
#include "show/stage.h"

typedef struct bake {
    const char *file;
    scrim_list bodies, joints; /* of scrim_entity: whose each record is. One that has been deleted is zero */
    int64_t offset;
    animate_end end;
} bake;

/* What a worker read from a bake's file. A bake whose file is unreadable, or not yet read, has none. */
typedef struct bake_asset {
    const bake_data *data;
} bake_asset;

/* Its file's content, or null if that is missing or does not fit the bake's lists. */
const bake_data *bake_data_of(const scrim_world *world, scrim_entity entity);

/* A bake, and the place among its frames. */
typedef struct bake_cursor {
    scrim_entity entity; /* zero if there is none */
    uint32_t frame;
} bake_cursor;

/* The bake that is showing on this tick; of several, the one that would win a body. bake_data_of() it is not null. */
bake_cursor bake_showing(stage_state now);

/* Whether simulating its frames again, where its layer now puts them, would read anything else. False for one that has
 * no data. It takes a snapshot, on any thread, and costs the bake's frames times what is animated: not for each tick.
 */
bool bake_is_stale(const scrim_world *snapshot, scrim_entity entity);
/* Warns of each enabled bake that is stale. */
void bakes_review(const scrim_world *snapshot, const logger *log);
