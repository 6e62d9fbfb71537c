/* A rigid-body simulation of a show, stepped by whoever owns it. It touches no clock and no file, so the same show
 * gives the same bytes. One thread at a time uses one; any number may exist, and take turns at each step inside ODE. */
#pragma once

#include "plan/bake.h"
#include "show/physics/setup.h"

typedef struct simulation simulation;

/* It starts on `first_frame`, from the poses that the show has there without its bakes, and retains the snapshot. Null,
 * with the cause, if nothing is dynamic or a body cannot be made. */
simulation *simulation_create(const scrim_world *snapshot, int64_t first_frame, scrim_status *status);
void simulation_destroy(simulation *self); /* accepts null */

/* Says whose each record is, and the rate. */
const physics_setup *simulation_setup(const simulation *self);

/* Goes on by one frame of the timeline, in fixed steps. False if it blew up, with the body's id in the message; it then
 * stays on its last good frame for good. */
bool simulation_advance(simulation *self, scrim_status *status);
/* The frame that it is on, valid until the next advance. Every number is finite. Before any advance no force is known.
 */
const physics_frame *simulation_frame(const simulation *self);
/* How many times it has advanced. */
int64_t simulation_age(const simulation *self);

/* Takes hold of a body at a point on the stage, in place of any other hold. False unless the entity is a dynamic body
 * or a part of one. A spring then pulls that point, with a bounded force, to wherever simulation_drag() last said. */
bool simulation_grab(simulation *self, scrim_entity entity, const float point[3]);
void simulation_drag(simulation *self, const float target[3]);
void simulation_let_go(simulation *self);
