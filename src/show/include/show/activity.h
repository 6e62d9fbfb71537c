/* What is going on in a running show besides its timelines, copied out for another thread. */
#pragma once

#include "show/live_values.h"

typedef struct behaviour_activity {
    scrim_entity entity;
    int64_t times; /* that it has acted */
    bool waiting;
    double seconds_left; /* of the wait */
    bool enabled;        /* with its keys and overrides */
} behaviour_activity;

typedef struct override_activity {
    scrim_entity entity;
    ecs_place place;
    ecs_value value; /* as it is on this tick */
    bool fading;
} override_activity;

/* Its zero value is empty. Its entities and places are those of the run world's snapshot. */
typedef struct activity {
    ARRAY(behaviour_activity) behaviours;
    ARRAY(override_activity) overrides;
} activity;

/* Lists every behaviour and every override of a run world. */
void activity_take(activity *self, const scrim_world *world);
void activity_finish(activity *self);

enum { PLACE_LONGEST_NAME = 512 };

/* The reverse of ecs_place_find(), for a place in that type. */
void place_name(const ecs_type *type, const ecs_place *place, char name[PLACE_LONGEST_NAME]);
