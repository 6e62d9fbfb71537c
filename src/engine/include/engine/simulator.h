/* The live simulation of a running show. It has its own clock, and a thread of low priority that sleeps while it is
 * off. Only cameras and engine_stage() see it, so no output does. Any thread may use these.
 *
 * An edit of anything that it reads makes it begin again from the frame that it started on. */
#pragma once

#include "engine/engine.h"
#include "geometry/ray.h"

typedef struct simulator simulator;

simulator *engine_simulator(engine *running);

typedef enum simulator_state { SIMULATOR_OFF, SIMULATOR_RUNNING, SIMULATOR_PAUSED, SIMULATOR_FAILED } simulator_state;

typedef struct simulator_report {
    simulator_state state;
    int64_t start, frame; /* on the show's timeline */
    double speed;         /* under 1 while it cannot keep up with real time */
    scrim_entity grabbed;
    scrim_status failure;
} simulator_report;

simulator_report simulator_report_of(simulator *self);

/* Goes on if it is paused, and starts from the playhead if it is off or has failed. It is then the `owner`'s. A
 * refusal changes nothing. */
bool simulator_run(simulator *self, const char *owner, scrim_status *status);
/* No later frame is seen once these have returned. */
void simulator_pause(simulator *self);
void simulator_reset(simulator *self);
/* Somebody has gone, so it is reset if it is theirs. */
void simulator_forget(simulator *self, const char *owner);

/* Gives a moment the simulation's poses and its take, which has at least the last minute unless that is very large. */
void simulator_show(simulator *self, const scrim_world *world, stage_moment *moment);

/* One holder at a time has a body, until it lets go or has not dragged for two seconds. */
bool simulator_grab(simulator *self, const char *holder, scrim_entity entity, const float point[3],
                    scrim_status *status);
/* Pulls to where the ray meets the plane that has this normal and passes through the place of the grab. */
bool simulator_drag(simulator *self, const char *holder, const ray *along, const float normal[3], scrim_status *status);
void simulator_let_go(simulator *self, const char *holder);
