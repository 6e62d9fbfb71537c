/* Vectors of doubles, which cglm does not have. */
#pragma once

#include <math.h>

typedef struct triple {
    double at[3];
} triple;

static inline triple triple_of(const double *values)
{
    return (triple){{values[0], values[1], values[2]}};
}

/* a + b * times */
static inline triple triple_add(triple a, triple b, double times)
{
    return (triple){{a.at[0] + b.at[0] * times, a.at[1] + b.at[1] * times, a.at[2] + b.at[2] * times}};
}

static inline triple triple_times(triple a, double times)
{
    return triple_add((triple){{0}}, a, times);
}

static inline double triple_dot(triple a, triple b)
{
    return a.at[0] * b.at[0] + a.at[1] * b.at[1] + a.at[2] * b.at[2];
}

static inline double triple_distance_squared(triple a, triple b)
{
    return triple_dot(triple_add(a, b, -1), triple_add(a, b, -1));
}

static inline triple triple_cross(triple a, triple b)
{
    return (triple){{a.at[1] * b.at[2] - a.at[2] * b.at[1], a.at[2] * b.at[0] - a.at[0] * b.at[2],
                     a.at[0] * b.at[1] - a.at[1] * b.at[0]}};
}

static inline triple triple_unit(triple a)
{
    return triple_times(a, 1 / sqrt(triple_dot(a, a)));
}

static inline double triple_length(triple a)
{
    return sqrt(triple_dot(a, a));
}
