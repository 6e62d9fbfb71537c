/* Each triangle and the origin make a tetrahedron with a signed volume, and the integrals over those add up. */
#include "shapes/inertia.h"

void inertia_add_triangle(inertia_sum *self, triple a, triple b, triple c)
{
    const double volume = triple_dot(a, triple_cross(b, c)) / 6;
    const triple sum = triple_add(triple_add(a, b, 1), c, 1);
    const triple normal = triple_cross(triple_add(b, a, -1), triple_add(c, a, -1));
    self->volume += volume;
    self->area += triple_length(normal) / 2;
    self->moment = triple_add(self->moment, sum, volume / 4);
    self->opening = triple_add(self->opening, normal, 0.5);
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++)
            self->spread[i][j] +=
                volume / 20 * (a.at[i] * a.at[j] + b.at[i] * b.at[j] + c.at[i] * c.at[j] + sum.at[i] * sum.at[j]);
}

bool inertia_mass(const inertia_sum *self, dMass *mass)
{
    if (!(self->volume > 1e-9 * pow(self->area, 1.5)) || triple_length(self->opening) > 1e-3 * self->area)
        return false;
    const triple centre = triple_times(self->moment, 1 / self->volume);
    dMatrix3 about = {0};
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++)
            about[4 * i + j] = self->spread[i][j] / self->volume - centre.at[i] * centre.at[j];
    if (!dIsPositiveDefinite(about, 3))
        return false;
    dMassSetParameters(mass, 1, 0, 0, 0, about[5] + about[10], about[0] + about[10], about[0] + about[5], -about[1],
                       -about[2], -about[6]);
    dMassTranslate(mass, centre.at[0], centre.at[1], centre.at[2]);
    return true;
}
