/* The layers that behaviours have spawned. Each is only a prototype, which the snapshot has, and an age. */
#pragma once

#include "show/transport.h"

/* On one timeline. The oldest gives way to a new one. */
enum { MOST_INSTANCES = 64 };

typedef struct instance {
    scrim_entity prototype, spawner;
    uint64_t serial; /* counts from 1 on its timeline */
    int64_t start;   /* the frame that the timeline was on */
    int64_t age;
} instance;

typedef struct instances {
    instance items[MOST_INSTANCES]; /* oldest first */
    size_t count;
    uint64_t last_serial;
} instances;

/* A timeline has this from its first spawn on. */
typedef struct spawns {
    instances *live; /* a shared block that only the run world holds */
} spawns;

typedef struct do_spawn {
    const scrim_entity *prototype; /* prepared; null if no template is named */
    const char *template;
    int32_t limit;
} do_spawn;

bool instance_is_moving(const scrim_world *run, const instance *self, const transport *state);
