/* What the run world keeps for a generator's layer while it is on. */
#pragma once

#include <scrim/generator.h>

#include "show/generators.h"
#include "show/scene.h"

typedef struct randomness {
    int64_t seed;
} randomness;

/* The generator's state in one picture of its timeline. In a dissolve, a layer can be at two times. */
typedef struct generator_take {
    void *state;
    int64_t ticks;    /* that `state` has reached */
    int64_t due;      /* where the timeline wants it: further on while it catches up */
    uint64_t epoch;   /* of the transport that it last followed */
    uint64_t history; /* two states of one layer with the same history and ticks are the same */
    bool wanted;      /* on this tick */
} generator_take;

/* All but the component's values that an image depends on. It has no padding. */
typedef struct drawing_key {
    int32_t size[2];
    int64_t ticks;
    scrim_rate fps;
    uint64_t history, control_changes;
} drawing_key;

typedef struct generator_drawing {
    drawing_key key;
    void *values; /* with their long values retained */
    const picture *image;
    picture_pool pool;
    int64_t used; /* the number of the last tick that asked for it */
} generator_drawing;

/* A shared block that only the run world holds. */
typedef struct generator_layer {
    scrim_component component;
    const ecs_type *type; /* retained, to notice when the table has been replaced */
    scrim_generator table;
    uint64_t seed;
    int64_t seen; /* the number of the last tick on which it was on */
    void *values; /* scratch for the component's live values */

    double controls[SCRIM_MAX_CONTROLS];
    uint32_t presses[SCRIM_MAX_CONTROLS];
    uint64_t control_changes;
    bool heard; /* a step has had the presses on this tick */

    ARRAY(generator_take) takes; /* none if it has no state */
    uint64_t history_count;
    ARRAY(generator_drawing) drawings;
} generator_layer;

typedef struct generated {
    generator_layer *layer;
} generated;

static inline int64_t generator_ticks(const generator_layer *self, const scene_layer *shown)
{
    return self->table.still ? 0 : MAX(shown->ticks, 0);
}

/* The entity's generator and its table at today's size, or zero if it has none that works. */
scrim_component generator_of(const scrim_world *world, scrim_entity entity, scrim_generator *table);

/* Begins it afresh if the entity's generator or seed has changed. Null if the entity has no generator. */
generator_layer *generator_layer_for(scrim_world *run, scrim_entity entity);
/* A call at that time, with no state and no input. Its values last until the layer's next call. */
scrim_generator_call generator_call_at(const generator_layer *self, const scrim_world *run, scrim_entity entity,
                                       int64_t ticks, key_time when);
void generator_control(scrim_world *run, scrim_entity entity, uint32_t control, double value);
/* Sends to each generator in `kept`, a query over `scrim.generated`, that has a control of that name. */
void generators_control_all(scrim_world *run, scrim_query *kept, const char *name, double value);
/* The index of a table's control, or -1. */
int generator_find_control(const scrim_generator *table, const char *name);

/* Brings each generator in the scene to its layer's time, and frees those that are not in it. `kept` is a query over
 * `scrim.generated`. If `live`, a generator that is far behind goes only a part of the way. */
void generators_advance(scrim_world *run, const scene *now, scrim_query *kept, int64_t tick_number, bool live);
/* The take that this tick has brought towards `ticks`, or null. */
generator_take *generator_take_at(const generator_layer *self, int64_t ticks);

/* What a layer of the scene shows on a canvas of that size, or null. Retain it to keep it beyond the next call. */
const picture *generator_picture(const scrim_world *run, const scene_layer *shown, const int canvas[2]);
