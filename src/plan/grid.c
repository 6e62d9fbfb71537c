#include "plan/placement.h"

#include <math.h>

#include "base/memory.h"

/* The weights of four points along an axis, from `first`. Those of points that do not exist are 0. */
typedef struct stencil {
    int first;
    double weights[4];
} stencil;

/* Past each end, the spline follows the parabola of the last three points, so that three points make an even bow. */
static void fold_end(double *outer, int inward)
{
    outer[inward] += 3 * *outer;
    outer[2 * inward] -= 3 * *outer;
    outer[3 * inward] += *outer;
    *outer = 0;
}

static stencil stencil_at(double place, int count, bool smooth)
{
    const int cell = CLAMP((int)floor(place * (count - 1)), 0, count - 2);
    const double t = place * (count - 1) - cell, s = 1 - t;
    if (!smooth || count < 3)
        return (stencil){cell - 1, {0, s, t, 0}};
    stencil made = {cell - 1, {-t * s * s / 2, s * (1 + t - 1.5 * t * t), t * (1 + s - 1.5 * s * s), -s * t * t / 2}};
    if (cell == 0)
        fold_end(&made.weights[0], 1);
    if (cell == count - 2)
        fold_end(&made.weights[3], -1);
    return made;
}

static const float *point_at(const surface_shape *shape, int column, int row)
{
    return shape->grid[(size_t)CLAMP(row, 0, shape->rows - 1) * (size_t)shape->columns +
                       (size_t)CLAMP(column, 0, shape->columns - 1)];
}

void grid_point(const surface_shape *shape, bool smooth, double u, double v, double point[2])
{
    const stencil across = stencil_at(u, shape->columns, smooth), down = stencil_at(v, shape->rows, smooth);
    point[0] = point[1] = 0;
    for (int j = 0; j < 4; j++) {
        for (int i = 0; i < 4; i++) {
            const float *each = point_at(shape, across.first + i, down.first + j);
            point[0] += across.weights[i] * down.weights[j] * each[0];
            point[1] += across.weights[i] * down.weights[j] * each[1];
        }
    }
}

/* How much the step from a point by (dx, dy) differs from that step from its neighbour at (ex, ey). */
static double step_change(const surface_shape *shape, int x, int y, const int d[2], const int e[2])
{
    if (x + d[0] + e[0] >= shape->columns || y + d[1] + e[1] >= shape->rows)
        return 0;
    double change[2];
    for (int i = 0; i < 2; i++)
        change[i] = (double)point_at(shape, x + d[0] + e[0], y + d[1] + e[1])[i] -
                    point_at(shape, x + e[0], y + e[1])[i] - point_at(shape, x + d[0], y + d[1])[i] +
                    point_at(shape, x, y)[i];
    return hypot(change[0], change[1]);
}

double grid_bend(const surface_shape *shape, bool smooth)
{
    static const int right[2] = {1, 0}, down[2] = {0, 1};
    double most = 0;
    for (int y = 0; y < shape->rows; y++) {
        for (int x = 0; x < shape->columns; x++) {
            most = fmax(most, step_change(shape, x, y, right, down));
            if (smooth)
                most = fmax(most, fmax(step_change(shape, x, y, right, right), step_change(shape, x, y, down, down)));
        }
    }
    return most;
}
