#include "plan/projection.h"

#include <string.h>

_Static_assert(sizeof(projection_head) % _Alignof(projection_partner) == 0 &&
                   sizeof(projection_surface) % _Alignof(projection_partner) == 0 &&
                   _Alignof(projection_surface) <= _Alignof(projection_partner),
               "the parts of a projection lie one after another");

projection projection_read(const void *details)
{
    projection parts = {.head = details};
    parts.surfaces = (const projection_surface *)(parts.head + 1);
    parts.partners = (const projection_partner *)(parts.surfaces + parts.head->surface_count);
    parts.lights = (const uint8_t *)(parts.partners + parts.head->partner_count);
    return parts;
}

void projection_canvas_matrix(const projection_surface *surface, double rows[3][4])
{
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++) {
            rows[row][column] = 0;
            for (int i = 0; i < 4; i++)
                rows[row][column] += (double)surface->to_canvas[row][i] * surface->to_stage[column][i];
        }
}

bool projection_same_optics(const optics *a, const optics *b)
{
    return memcmp((const void *)a, (const void *)b, sizeof *a) == 0;
}

lens projection_unwrap_lens(const int size[2])
{
    return (lens){size[0], size[1], 1, .shift = {0.5, -0.5}};
}
