#include "geometry/ray.h"

#include <math.h>

#include "base/memory.h"
#include "mesh/parts.h"

/* Boxes and triangles are this much larger than they are, as a part of their size, so that rounding leaves no gaps. */
static const double slack = 1e-9;

typedef struct probe {
    double origin[3], direction[3], inverse[3];
    double near, far; /* `far` closes in as hits are found */
} probe;

static probe probe_of(const ray *given)
{
    probe made = {.near = given->near, .far = given->far};
    for (int axis = 0; axis < 3; axis++) {
        made.origin[axis] = given->origin[axis];
        made.direction[axis] = given->direction[axis];
        made.inverse[axis] = 1 / made.direction[axis];
    }
    return made;
}

/* The distance at which it enters, or NaN. A ray that runs along a face makes a NaN, which narrows nothing. */
static double enter_box(const probe *self, const vec3 bounds[2])
{
    double in = self->near, out = self->far;
    for (int axis = 0; axis < 3; axis++) {
        bool backwards = self->inverse[axis] < 0;
        double first = (bounds[backwards][axis] - self->origin[axis]) * self->inverse[axis];
        double last = (bounds[!backwards][axis] - self->origin[axis]) * self->inverse[axis];
        in = first > in ? first : in;
        out = last < out ? last : out;
    }
    return in < INFINITY && in <= out + fabs(out) * slack ? in : NAN;
}

static double dot(const double a[3], const double b[3])
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static void cross(const double a[3], const double b[3], double result[3])
{
    result[0] = a[1] * b[2] - a[2] * b[1];
    result[1] = a[2] * b[0] - a[0] * b[2];
    result[2] = a[0] * b[1] - a[1] * b[0];
}

/* By Cramer's rule, in the manner of Möller and Trumbore. */
static bool meet_triangle(probe *self, const mesh *target, uint32_t triangle, ray_hit *hit)
{
    const uint32_t *corners = target->triangles[triangle];
    double sides[2][3], from_corner[3], across[3], turned[3];
    for (int axis = 0; axis < 3; axis++) {
        double corner = target->positions[corners[0]][axis];
        sides[0][axis] = target->positions[corners[1]][axis] - corner;
        sides[1][axis] = target->positions[corners[2]][axis] - corner;
        from_corner[axis] = self->origin[axis] - corner;
    }
    cross(self->direction, sides[1], across);
    cross(from_corner, sides[0], turned);
    double volume = dot(sides[0], across);
    if (volume == 0)
        return false;
    double u = dot(from_corner, across) / volume, v = dot(self->direction, turned) / volume;
    double distance = dot(sides[1], turned) / volume;
    if (!(u >= -slack && v >= -slack && u + v <= 1 + slack && distance >= self->near && distance <= self->far))
        return false;
    self->far = distance;
    *hit = (ray_hit){(float)distance, triangle, {(float)(1 - u - v), (float)u, (float)v}};
    return true;
}

bool ray_cast(const ray *given, const mesh *target, ray_hit *hit)
{
    probe self = probe_of(given);
    const mesh_node *nodes = target->tree->nodes;
    struct {
        const mesh_node *node;
        double entry;
    } waiting[MESH_TREE_DEEPEST + 1];
    waiting[0].node = nodes;
    waiting[0].entry = enter_box(&self, nodes->bounds);
    bool found = false;
    for (int count = 1; count;) {
        const mesh_node *node = waiting[--count].node;
        if (!(waiting[count].entry <= self.far + fabs(self.far) * slack))
            continue;
        for (uint32_t i = 0; i < node->count; i++)
            found |= meet_triangle(&self, target, target->tree->order[node->first + i], hit);
        if (node->count)
            continue;
        const mesh_node *children = &nodes[node->first];
        double entries[2] = {enter_box(&self, children[0].bounds), enter_box(&self, children[1].bounds)};
        int farther = entries[1] > entries[0];
        for (int i = 0; i < 2; i++, count++) {
            waiting[count].node = &children[farther ^ i];
            waiting[count].entry = entries[farther ^ i];
        }
    }
    return found;
}

bool ray_meets_box(const ray *self, const vec3 bounds[2])
{
    probe made = probe_of(self);
    return !isnan(enter_box(&made, bounds));
}
