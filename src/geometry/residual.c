/* Wide bumps alone would swing far beyond the offsets wherever two close points disagree. So they are only fitted
 * loosely, and what they leave at each point is made up by a bump that reaches no other. */
#include "geometry/residual.h"

#include <math.h>

static const double looseness = 0.02;

/* Wendland's function: twice differentiable, positive definite, and zero from `radius` on. */
static double bump(double distance, double radius)
{
    const double part = distance / radius, rest = part < 1 ? 1 - part : 0;
    return rest * rest * rest * rest * (4 * part + 1);
}

static double distance_to(const residual_point *point, double x, double y)
{
    x -= point->pixel[0];
    y -= point->pixel[1];
    return sqrt(x * x + y * y);
}

void residual_add(residual *self, const double pixel[2], const double offset[2])
{
    for (uint32_t i = 0; i < self->count; i++)
        if (distance_to(&self->points[i], pixel[0], pixel[1]) < 1)
            return;
    if (self->count < RESIDUAL_MOST_POINTS)
        self->points[self->count++] = (residual_point){.pixel = {(float)pixel[0], (float)pixel[1]},
                                                       .tight = {(float)offset[0], (float)offset[1]}};
}

/* A lower triangle is packed row by row. */
#define AT(row, column) ((row) * ((row) + 1) / 2 + (column))

/* Cholesky's factor of the matrix of each wide bump at each point. Finds the gaps on the way. */
static void factor(residual *self, double *lower)
{
    for (uint32_t i = 0; i < self->count; i++) {
        residual_point *own = &self->points[i];
        own->gap = self->reach;
        for (uint32_t j = 0; j <= i; j++) {
            residual_point *other = &self->points[j];
            const double apart = distance_to(other, own->pixel[0], own->pixel[1]);
            double sum = bump(apart, self->reach);
            for (uint32_t k = 0; k < j; k++)
                sum -= lower[AT(i, k)] * lower[AT(j, k)];
            lower[AT(i, j)] = j < i ? sum / lower[AT(j, j)] : sqrt(sum + looseness);
            if (j < i) {
                own->gap = fminf(own->gap, (float)apart);
                other->gap = fminf(other->gap, (float)apart);
            }
        }
    }
}

void residual_solve(residual *self, double reach)
{
    double lower[AT(RESIDUAL_MOST_POINTS, 0)], weights[RESIDUAL_MOST_POINTS];
    const uint32_t count = self->count;
    self->reach = (float)reach;
    factor(self, lower);
    for (int axis = 0; axis < 2; axis++) {
        for (uint32_t i = 0; i < count; i++) {
            weights[i] = self->points[i].tight[axis];
            for (uint32_t k = 0; k < i; k++)
                weights[i] -= lower[AT(i, k)] * weights[k];
            weights[i] /= lower[AT(i, i)];
        }
        for (uint32_t i = count; i-- > 0;) {
            for (uint32_t k = i + 1; k < count; k++)
                weights[i] -= lower[AT(k, i)] * weights[k];
            weights[i] /= lower[AT(i, i)];
            self->points[i].wide[axis] = (float)weights[i];
            self->points[i].tight[axis] = (float)(looseness * weights[i]);
        }
    }
}

void residual_offset(const residual *self, const double pixel[2], double offset[2])
{
    offset[0] = offset[1] = 0;
    for (const residual_point *each = self->points; each < self->points + self->count; each++) {
        const double apart = distance_to(each, pixel[0], pixel[1]);
        const double wide = bump(apart, self->reach), tight = apart < each->gap ? bump(apart, each->gap) : 0;
        for (int axis = 0; axis < 2; axis++)
            offset[axis] += wide * each->wide[axis] + tight * each->tight[axis];
    }
}
