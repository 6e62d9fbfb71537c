/* One run of the live simulation, from its start to a reset or an edit. */
#pragma once

#include "physics/simulation.h"
#include "physics/spool.h"

typedef struct posed {
    scrim_entity entity;
    transform pose;
} posed;

/* A shared block. */
typedef struct trial {
    int64_t start;

    /* What is seen of it, under the simulator's lock. */
    spool *past;
    int64_t shown_age;
    ARRAY(posed) carried; /* what keys and moves drive, which must keep to the simulation's clock */

    /* Only for the thread that steps it. */
    simulation *stepped;
    const scrim_world *checked; /* the last that it followed, whose first `horizon` frames have that digest */
    int64_t horizon;
    uint64_t digest;
} trial;

/* With its first frame published. Null, with the cause, if the show cannot be simulated. */
trial *trial_create(const scrim_world *snapshot, int64_t start, scrim_status *status);
/* Makes the frame that has been stepped to the one that is seen. */
void trial_publish(trial *self);
/* Whether a snapshot would be simulated in the same way as the one before it. */
bool trial_follow(trial *self, const scrim_world *snapshot);

/* These only read what is seen. */
void trial_show(const trial *self, const scrim_world *world, stage_moment *moment);
/* The simulated body that an entity is, or is a part of, with its frame; or zero. */
scrim_entity trial_find_body(const trial *self, const scrim_world *world, scrim_entity entity, mat4 to_stage);
