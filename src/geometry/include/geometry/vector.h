/* What cglm's vectors lack. */
#pragma once

#include <math.h>
#include <stdbool.h>

/* Gives it a length of 1, however long or short it was. If it is zero or not finite, zeroes it and returns false. */
static inline bool vector_make_unit(float vector[3])
{
    double x = vector[0], y = vector[1], z = vector[2], length = sqrt(x * x + y * y + z * z);
    bool good = length > 0 && isfinite(length);
    for (int axis = 0; axis < 3; axis++)
        vector[axis] = good ? (float)(vector[axis] / length) : 0;
    return good;
}
