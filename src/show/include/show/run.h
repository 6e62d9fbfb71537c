/* A running show: a snapshot, the run world over it, and the tick that moves them on. It touches no clock, file or
 * pixel, so the same snapshots and inputs always give the same show. One thread uses it. */
#pragma once

#include "show/input.h"
#include "show/scene.h"

typedef struct show_run show_run;

/* What the show's own systems are told. A scrim_tick that they are given is the start of one of these. */
typedef struct tick {
    scrim_tick public;
    show_run *run;
    const message_list *heard; /* on this tick, unless outside control is disarmed */
    message_list *sent;        /* takes over the references to what is added */
    int64_t week_seconds;      /* the local time, from when Monday began; -1 in a render */
    int64_t due_ns;            /* as INPUT_TIME last said */
} tick;

/* Lets a system act. A transport command waits for the next tick, so that no loop of them can hold up this one; all
 * else is obeyed at once. The input stays the caller's. */
void tick_do(const tick *now, const show_input *input);

/* Every timeline begins stopped. */
show_run *show_run_create(const scrim_world *snapshot);
void show_run_destroy(show_run *self);

/* Says that its ticks have a deadline, so that work which can wait is spread over them. */
void show_run_go_live(show_run *self);

/* Moves on to a later snapshot. Hands back the reference to the old one. The scene is void until the next tick. */
const scrim_world *show_run_rebase(show_run *self, const scrim_world *snapshot);

/* Obeys the inputs, moves each timeline on, runs the systems, and works out the scene. */
void show_run_tick(show_run *self, const show_input *inputs, size_t count);

scrim_world *show_run_world(const show_run *self);
const scene *show_run_scene(const show_run *self);
int64_t show_run_tick_count(const show_run *self);
/* The last tick's outputs. Whoever runs the show delivers them, or in a render, does not. */
const message_list *show_run_sent(const show_run *self);
bool show_run_is_armed(const show_run *self);
bool show_run_is_panicking(const show_run *self);
