/* What the simulator's thread and those who steer it share. */
#pragma once

#include "base/thread.h"
#include "physics/trial.h"
#include "physics/workers.h"

typedef struct grab {
    char *holder; /* null if nothing is held */
    scrim_entity entity;
    vec3 own_point; /* in that body's frame */
    vec3 place, target;
    int64_t heard_ns;
    bool is_new; /* the simulation has not taken hold yet */
} grab;

struct simulator {
    engine *running;
    logger log;

    monitor guard; /* of all below. It is never held across a step */
    thread *working;
    bool closing;
    simulator_state state;
    trial *current; /* null while it is off */
    char *owner;    /* likewise */
    double speed;
    scrim_status failure;
    grab held;
};

/* The thread's body, in stepping.c. */
void simulator_work(void *context);

/* With the lock held. */
void simulator_drop_grab(simulator *self);
/* Where the point that is held is now. False if none is. */
bool simulator_grabbed_point(const simulator *self, const scrim_world *world, vec3 point);
