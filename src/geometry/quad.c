#include "geometry/quad.h"

#include <math.h>

void projective_apply(const projective *map, double x, double y, double result[3])
{
    for (int i = 0; i < 3; i++)
        result[i] = map->rows[i][0] * x + map->rows[i][1] * y + map->rows[i][2];
}

projective projective_then(const projective *first, const projective *second)
{
    projective both = {0};
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++)
            for (int k = 0; k < 3; k++)
                both.rows[i][j] += second->rows[i][k] * first->rows[k][j];
    return both;
}

static double cofactor(const projective *map, int row, int column)
{
    const double *a = map->rows[(row + 1) % 3], *b = map->rows[(row + 2) % 3];
    return a[(column + 1) % 3] * b[(column + 2) % 3] - a[(column + 2) % 3] * b[(column + 1) % 3];
}

bool projective_invert(const projective *map, projective *inverse)
{
    double determinant = 0;
    for (int j = 0; j < 3; j++)
        determinant += map->rows[0][j] * cofactor(map, 0, j);
    if (!isnormal(determinant))
        return false;
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++)
            inverse->rows[i][j] = cofactor(map, j, i) / determinant;
    return true;
}

quad quad_scaled(const float corners[8], const int size[2])
{
    quad scaled;
    for (int i = 0; i < 8; i++)
        scaled.corners[i / 2][i % 2] = (double)corners[i] * size[i % 2];
    return scaled;
}

/* Twice the signed area of the triangle of a corner and its two neighbours. */
static double turn_at(const quad *self, int corner)
{
    const double *at = self->corners[corner], *next = self->corners[(corner + 1) % 4];
    const double *last = self->corners[(corner + 3) % 4];
    return (next[0] - at[0]) * (last[1] - at[1]) - (next[1] - at[1]) * (last[0] - at[0]);
}

/* A corner's W is in proportion to the triangle of the other three. */
bool quad_projective(const quad *self, projective *map)
{
    const double least_weight = 1e-4, whole = turn_at(self, 0) + turn_at(self, 2);
    double weights[4];
    for (int i = 0; i < 4; i++) {
        weights[i] = whole != 0 ? 2 * turn_at(self, (i + 2) % 4) / whole : 0;
        if (!(weights[i] > least_weight))
            return false;
    }
    for (int i = 0; i < 3; i++) {
        double at[4];
        for (int corner = 0; corner < 4; corner++)
            at[corner] = weights[corner] * (i < 2 ? self->corners[corner][i] : 1);
        map->rows[i][0] = at[1] - at[0];
        map->rows[i][1] = at[3] - at[0];
        map->rows[i][2] = at[0];
    }
    return true;
}

void quad_bilinear(const quad *self, double u, double v, double point[2])
{
    const double(*c)[2] = self->corners;
    for (int i = 0; i < 2; i++)
        point[i] = (1 - v) * ((1 - u) * c[0][i] + u * c[1][i]) + v * ((1 - u) * c[3][i] + u * c[2][i]);
}

static double distance(const double a[2], const double b[2])
{
    return hypot(a[0] - b[0], a[1] - b[1]);
}

double quad_side(const quad *self, int axis)
{
    const double(*c)[2] = self->corners;
    return fmax(distance(c[0], c[axis ? 3 : 1]), distance(c[2], c[axis ? 1 : 3]));
}
