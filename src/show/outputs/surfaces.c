#include "show/surface.h"

#include <math.h>

#include "base/tree.h"
#include "geometry/quad.h"

/* Wide enough for a third of 16,384 pixels to be typed with six digits. */
static bool is_negligible(double pixels)
{
    return fabs(pixels) < 0.01;
}

bool surface_is_exact(const surface *self, const int source_size[2], const int output_size[2])
{
    if (self->shape && self->shape->columns)
        return false;
    const quad placed = quad_scaled(self->corners, output_size);
    const double(*corners)[2] = placed.corners;
    const bool turned = fabs(corners[1][1] - corners[0][1]) > fabs(corners[1][0] - corners[0][0]);
    for (int axis = 0; axis < 2; axis++) {
        const int along = axis ^ turned;
        const double sign = corners[2][along] < corners[0][along] ? -1 : 1;
        const double start = (double)self->region[axis] * source_size[axis];
        const double offset = round(start - sign * corners[0][along]);
        for (int i = 0; i < 4; i++) {
            const bool far = axis ? i >= 2 : i == 1 || i == 2;
            const double texel = start + (far ? (double)self->region[axis + 2] * source_size[axis] : 0);
            if (!is_negligible(sign * corners[i][along] + offset - texel))
                return false;
        }
    }
    return true;
}

typedef struct visitor {
    void (*visit)(void *context, scrim_entity each);
    void *context;
} visitor;

static void visit_entry(void *context, const tree_entry *entry)
{
    const visitor *self = context;
    self->visit(self->context, (scrim_entity){entry->value});
}

void output_visit_surfaces(const scrim_world *world, scrim_entity view, void (*visit)(void *context, scrim_entity each),
                           void *context)
{
    tree_visit(ecs_index(world, COMPONENT(surface)), view.bits, 0, 1, visit_entry, &(visitor){visit, context});
}

bool output_has_surfaces(const scrim_world *world, scrim_entity view)
{
    return tree_from(ecs_index(world, COMPONENT(surface)), (tree_entry){.group = view.bits}) != NULL;
}
