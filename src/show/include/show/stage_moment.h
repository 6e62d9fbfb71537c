/* What is passing on the stage, copied out of the run world for another thread. With the snapshot that the run world
 * lay over, it is a stage_state that gives the same answers. It costs what is keyed, animated or overridden. */
#pragma once

#include "base/memory.h"
#include "show/physics/bake.h"
#include "show/physics/take.h"
#include "show/stage.h"

typedef struct stage_value {
    scrim_entity entity;
    scrim_component component;
    uint32_t offset; /* among the bytes */
} stage_value;

/* What a live simulation adds to a moment, besides poses. */
typedef struct live_physics {
    const void *lender; /* a reference to the shared block that the take borrows from */
    physics_take take;
    bool grabbed;
    float grab[2][3]; /* the point that is held, and where it is pulled to */
} live_physics;

/* Plain data, whose zero value is empty. Only Scrim's own components are copied. */
typedef struct stage_moment {
    ARRAY(stage_value) values; /* those of an entity lie together */
    ARRAY(char) bytes;
    ARRAY(uint32_t) firsts; /* by entity index, one more than the place of its first value */
    bake_cursor bake;       /* for bake_showing() */
    live_physics live;
} stage_moment;

/* Empty: everything is where its own fields put it. */
extern const stage_moment stage_at_rest;

void stage_moment_finish(stage_moment *self);
/* The component as it was on that tick, at any alignment; or null if the snapshot's is right. */
const void *stage_moment_find(const stage_moment *self, scrim_entity entity, scrim_component component);
/* Puts an entity somewhere else. */
void stage_moment_pose(stage_moment *self, scrim_entity entity, const transform *pose);
/* Lets go of `live`, which must be done before the moment is taken again. */
void stage_moment_drop_live(stage_moment *self);

/* For the thread that has the run world. Destroy it first. */
typedef struct stage_recorder stage_recorder;

stage_recorder *stage_recorder_create(scrim_world *run);
void stage_recorder_destroy(stage_recorder *self);
/* Replaces what the moment has. It allocates only when there is more than ever before. */
void stage_recorder_take(stage_recorder *self, stage_moment *moment);
