#include "geometry/spline.h"

#include <cglm/vec3.h>
#include <math.h>

#include "base/memory.h"
#include "base/shared.h"

enum { STEPS_PER_SPAN = 16, REFINEMENTS = 4 };

/* From one point to the next: for each axis, the coefficients of 1, u, u² and u³. */
typedef struct span {
    double terms[3][4];
} span;

struct spline {
    bool closed;
    vec3 first;
    size_t span_count;
    span *spans;
    double *lengths; /* from the start to each step, and to the end */
};

static double velocity_at(const span *self, double u, double velocity[3])
{
    for (int axis = 0; axis < 3; axis++)
        velocity[axis] = self->terms[axis][1] + u * (2 * self->terms[axis][2] + u * 3 * self->terms[axis][3]);
    return sqrt(velocity[0] * velocity[0] + velocity[1] * velocity[1] + velocity[2] * velocity[2]);
}

/* By Gauss-Legendre quadrature of three points. */
static double length_between(const span *self, double from, double to)
{
    double middle = (from + to) / 2, half = (to - from) / 2, aside = half * sqrt(0.6), unused[3];
    double sum = 5 * velocity_at(self, middle - aside, unused) + 8 * velocity_at(self, middle, unused);
    return half * (sum + 5 * velocity_at(self, middle + aside, unused)) / 9;
}

static double knot_gap(const float a[3], const float b[3])
{
    return sqrt(hypot(hypot((double)a[0] - b[0], (double)a[1] - b[1]), (double)a[2] - b[2]));
}

/* The slope at `from` of the span to `to`. With no point `before`, it is the straight line's. */
static double slope_of(const float *before, const float from[3], const float to[3], int axis)
{
    double chord = (double)to[axis] - from[axis];
    if (!before)
        return chord;
    double behind = knot_gap(before, from), ahead = knot_gap(from, to);
    return chord + ahead * (((double)from[axis] - before[axis]) / behind -
                            ((double)to[axis] - before[axis]) / (behind + ahead));
}

static span span_between(const float *before, const float from[3], const float to[3], const float *after)
{
    span made;
    for (int axis = 0; axis < 3; axis++) {
        double chord = (double)to[axis] - from[axis];
        double leaving = slope_of(before, from, to, axis), arriving = -slope_of(after, to, from, axis);
        made.terms[axis][0] = from[axis];
        made.terms[axis][1] = leaving;
        made.terms[axis][2] = 3 * chord - 2 * leaving - arriving;
        made.terms[axis][3] = leaving + arriving - 2 * chord;
    }
    return made;
}

static size_t list_distinct(const vec3 *points, size_t count, bool closed, const float **distinct)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (!kept || knot_gap(distinct[kept - 1], points[i]) > 0)
            distinct[kept++] = points[i];
    return closed && kept > 1 && knot_gap(distinct[0], distinct[kept - 1]) == 0 ? kept - 1 : kept;
}

static void measure(spline *self)
{
    self->lengths = shared_attach(self, (self->span_count * STEPS_PER_SPAN + 1) * sizeof *self->lengths);
    for (size_t step = 0; step < self->span_count * STEPS_PER_SPAN; step++) {
        double from = (double)(step % STEPS_PER_SPAN) / STEPS_PER_SPAN;
        self->lengths[step + 1] = self->lengths[step] + length_between(&self->spans[step / STEPS_PER_SPAN], from,
                                                                       from + 1.0 / STEPS_PER_SPAN);
    }
}

const spline *spline_create(const vec3 *points, size_t count, bool smooth, bool closed)
{
    const float **at = memory_zeroed((count + 1) * sizeof *at);
    count = list_distinct(points, count, closed, at);
    spline *self = shared_create(sizeof *self, NULL);
    self->closed = closed;
    if (count)
        glm_vec3_copy((float *)at[0], self->first);
    self->span_count = count < 2 ? 0 : count - !closed;
    self->spans = shared_attach(self, self->span_count * sizeof *self->spans);
    smooth &= count > 2;
    for (size_t i = 0; i < count && i < self->span_count; i++) {
        const float *before = smooth && (closed || i > 0) ? at[(i + count - 1) % count] : NULL;
        const float *after = smooth && (closed || i + 2 < count) ? at[(i + 2) % count] : NULL;
        self->spans[i] = span_between(before, at[i], at[(i + 1) % count], after);
    }
    free(at);
    measure(self);
    return self;
}

double spline_length(const spline *self)
{
    return self->lengths[self->span_count * STEPS_PER_SPAN];
}

static size_t step_at(const spline *self, double length)
{
    size_t step = 0;
    for (size_t beyond = self->span_count * STEPS_PER_SPAN; beyond - step > 1;) {
        size_t middle = (step + beyond) / 2;
        *(self->lengths[middle] <= length ? &step : &beyond) = middle;
    }
    return step;
}

/* Where in its span a step has gone `length` of its own `whole`, by Newton's method. */
static double parameter_at(const span *within, size_t step, double length, double whole)
{
    double from = (double)(step % STEPS_PER_SPAN) / STEPS_PER_SPAN, to = from + 1.0 / STEPS_PER_SPAN;
    double u = whole > 0 ? from + length / whole / STEPS_PER_SPAN : from, unused[3];
    for (int i = 0; i < REFINEMENTS; i++) {
        double speed = velocity_at(within, u, unused);
        u -= speed > 0 ? (length_between(within, from, u) - length) / speed : 0;
        u = CLAMP(u, from, to);
    }
    return u;
}

void spline_at(const spline *self, double progress, vec3 point, vec3 ahead)
{
    if (!self->span_count) {
        glm_vec3_copy((float *)self->first, point);
        glm_vec3_zero(ahead);
        return;
    }
    double length = spline_length(self) * (self->closed ? progress - floor(progress) : CLAMP(progress, 0, 1));
    size_t step = step_at(self, length);
    const span *within = &self->spans[step / STEPS_PER_SPAN];
    double u = parameter_at(within, step, length - self->lengths[step], self->lengths[step + 1] - self->lengths[step]);
    double velocity[3], speed = velocity_at(within, u, velocity);
    if (speed < 1e-9) /* it turns straight back here */
        speed = velocity_at(within, 0.5, velocity);
    for (int axis = 0; axis < 3; axis++) {
        const double *terms = within->terms[axis];
        point[axis] = (float)(terms[0] + u * (terms[1] + u * (terms[2] + u * terms[3])));
        ahead[axis] = speed > 0 ? (float)(velocity[axis] / speed) : 0;
    }
}
