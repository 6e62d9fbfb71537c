/* How the mass of a solid is spread, from its surface. */
#pragma once

#include <ode/ode.h>
#include <stdbool.h>

#include "geometry/triple.h"

/* Its zero value is empty. */
typedef struct inertia_sum {
    double volume, area;
    triple moment, opening;
    double spread[3][3];
} inertia_sum;

/* Counter-clockwise from outside. */
void inertia_add_triangle(inertia_sum *self, triple a, triple b, triple c);
/* Of one kilogram. False, with `mass` as it was, if the triangles enclose nothing. */
bool inertia_mass(const inertia_sum *self, dMass *mass);
