/* Rigid frames, in doubles. */
#pragma once

#include <cglm/types.h>
#include <ode/ode.h>

#include "geometry/triple.h"

typedef struct placing {
    triple at;
    dQuaternion turn; /* w, x, y, z */
} placing;

#define PLACING_NONE ((placing){.turn = {1}})
#define XYZ(vector) (vector).at[0], (vector).at[1], (vector).at[2]

static inline triple triple_of_floats(const float values[3])
{
    return (triple){{values[0], values[1], values[2]}};
}

static inline triple placing_turn(const placing *self, triple direction)
{
    const triple axis = triple_of(self->turn + 1), twice = triple_times(triple_cross(axis, direction), 2);
    return triple_add(triple_add(direction, twice, self->turn[0]), triple_cross(axis, twice), 1);
}

static inline triple placing_point(const placing *self, triple point)
{
    return triple_add(self->at, placing_turn(self, point), 1);
}

triple placing_axis(const placing *self, int axis);
placing placing_times(placing outer, placing inner);
placing placing_inverse(placing self);
/* `inner` as seen from `outer`. */
placing placing_within(placing outer, placing inner);
/* The axis of the shortest turn from one to the other, times its radians. */
triple placing_spin(placing from, placing to);
/* At a steady speed and spin. */
placing placing_between(placing from, placing to, double amount);

/* The matrix must be rigid. */
placing placing_of_matrix(const mat4 matrix);
void placing_matrix(placing self, mat4 matrix);
