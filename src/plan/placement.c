#include "plan/placement.h"

#include <math.h>
#include <stddef.h>

surface_placement placement_of(const float corners[8], const surface_shape *shape, bool smooth, const int size[2])
{
    surface_placement made = {
        .corners = quad_scaled(corners, size), .grid = shape && shape->columns ? shape : NULL, .smooth = smooth};
    made.pinned = quad_projective(&made.corners, &made.pin);
    return made;
}

double placement_pixel(const surface_placement *self, double u, double v, double pixel[2])
{
    double warped[2] = {u, v}, placed[3] = {0, 0, 1};
    if (self->grid)
        grid_point(self->grid, self->smooth, u, v, warped);
    if (self->pinned)
        projective_apply(&self->pin, warped[0], warped[1], placed);
    else
        quad_bilinear(&self->corners, warped[0], warped[1], placed);
    const double w = fmax(placed[2], PLACEMENT_LEAST_W);
    pixel[0] = placed[0] / w;
    pixel[1] = placed[1] / w;
    return w;
}

/* Newton's method. The map is linear along u and along v, so a step of 1 gives each derivative exactly. */
static bool unstretch(const quad *corners, const double pixel[2], double point[2])
{
    double u = point[0], v = point[1];
    for (int step = 0; step < 50; step++) {
        double at[2], beside[2], under[2];
        quad_bilinear(corners, u, v, at);
        quad_bilinear(corners, u + 1, v, beside);
        quad_bilinear(corners, u, v + 1, under);
        const double x = pixel[0] - at[0], y = pixel[1] - at[1];
        if (hypot(x, y) < 1e-6) {
            point[0] = u;
            point[1] = v;
            return true;
        }
        const double xu = beside[0] - at[0], yu = beside[1] - at[1], xv = under[0] - at[0], yv = under[1] - at[1];
        const double area = xu * yv - xv * yu;
        if (!isnormal(area))
            return false;
        u += (x * yv - y * xv) / area;
        v += (y * xu - x * yu) / area;
    }
    return false;
}

bool placement_unpin(const surface_placement *self, const double pixel[2], double point[2])
{
    if (!self->pinned)
        return unstretch(&self->corners, pixel, point);
    projective inverse;
    double found[3];
    if (!projective_invert(&self->pin, &inverse))
        return false;
    projective_apply(&inverse, pixel[0], pixel[1], found);
    if (!(found[2] > 0 && found[2] < 1 / PLACEMENT_LEAST_W)) /* this is 1 / W */
        return false;
    point[0] = found[0] / found[2];
    point[1] = found[1] / found[2];
    return true;
}
