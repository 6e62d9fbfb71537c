#include "geometry/lens.h"

#include <math.h>

static double stretch(const lens *self, double radius_squared)
{
    return 1 + (self->distortion[0] + self->distortion[1] * radius_squared) * radius_squared;
}

void lens_pixel_of_direction(const lens *self, const double direction[2], double pixel[2])
{
    double scale =
        self->throw_ratio * self->width * stretch(self, direction[0] * direction[0] + direction[1] * direction[1]);
    pixel[0] = scale * direction[0] + self->width * (0.5 - self->shift[0]);
    pixel[1] = scale * direction[1] + self->height * (0.5 + self->shift[1]);
}

/* The least positive root of 1 + 3 k1 s + 5 k2 s^2, in the form that also holds where k2 is 0. */
double lens_fold_squared(const lens *self)
{
    double linear = 3 * self->distortion[0], discriminant = linear * linear - 20 * self->distortion[1];
    return discriminant > 0 && sqrt(discriminant) > linear ? 2 / (sqrt(discriminant) - linear) : INFINITY;
}

bool lens_project(const lens *self, const double point[3], double pixel[2])
{
    if (!(point[2] < 0))
        return false;
    double direction[2] = {point[0] / -point[2], point[1] / point[2]};
    lens_pixel_of_direction(self, direction, pixel);
    return direction[0] * direction[0] + direction[1] * direction[1] <= lens_fold_squared(self);
}

/* Newton's method, kept inside a bracket, as the slope vanishes at the fold. */
static double undistort(const lens *self, double wanted, double high)
{
    double low = 0, radius = fmin(wanted, high);
    for (int i = 0; i < 100; i++) {
        double squared = radius * radius, error = radius * stretch(self, squared) - wanted;
        if (fabs(error) <= 1e-12 * wanted)
            break;
        *(error < 0 ? &low : &high) = radius;
        radius -= error / (1 + (3 * self->distortion[0] + 5 * self->distortion[1] * squared) * squared);
        if (!(radius > low && radius < high))
            radius = isinf(high) ? 2 * low : (low + high) / 2;
    }
    return radius;
}

bool lens_direction_of_pixel(const lens *self, const double pixel[2], double direction[2])
{
    double focal = self->throw_ratio * self->width, fold = lens_fold_squared(self);
    double x = (pixel[0] - self->width * (0.5 - self->shift[0])) / focal;
    double y = (pixel[1] - self->height * (0.5 + self->shift[1])) / focal, wanted = sqrt(x * x + y * y);
    if (isfinite(fold) && wanted > sqrt(fold) * stretch(self, fold))
        return false;
    double scale = wanted > 0 ? undistort(self, wanted, sqrt(fold)) / wanted : 1;
    direction[0] = x * scale;
    direction[1] = y * scale;
    return true;
}
