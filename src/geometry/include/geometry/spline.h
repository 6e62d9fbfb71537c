/* A line through points, measured along its length. */
#pragma once

#include <cglm/types.h>
#include <stdbool.h>
#include <stddef.h>

/* A shared, immutable block. */
typedef struct spline spline;

/* A smooth one is a centripetal Catmull-Rom spline, which passes through each point and makes no loops of its own. A
 * point that repeats the one before it is left out. With no points it stays at the origin. */
const spline *spline_create(const vec3 *points, size_t count, bool smooth, bool closed);

double spline_length(const spline *self);
/* The point at `progress` of the whole length, and the way ahead there: of length 1, or zero if the spline has no
 * length. Outside 0 to 1, a closed one goes round again and an open one stays at its end. */
void spline_at(const spline *self, double progress, vec3 point, vec3 ahead);
