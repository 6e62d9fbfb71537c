/* Grunert's solution. The three points lie at distances s, u s and v s along their rays, and the law of cosines for
 * each side of their triangle leaves a quartic in v. */
#include "algebra.h"
#include "base/memory.h"
#include "calibration/starts.h"

/* From the constant term up. */
typedef struct quartic {
    double terms[5];
} quartic;

/* sum + a * b * times, which must not pass the fourth power */
static quartic add_product(quartic sum, quartic a, quartic b, double times)
{
    for (int i = 0; i < 5; i++)
        for (int j = 0; i + j < 5; j++)
            sum.terms[i + j] += a.terms[i] * b.terms[j] * times;
    return sum;
}

static double value_at(quartic curve, double v)
{
    double sum = 0;
    for (int i = 4; i >= 0; i--)
        sum = sum * v + curve.terms[i];
    return sum;
}

/* No point of a stage is a hundred times as far away as another. */
static const double least_ratio = 0.01, most_ratio = 100;

/* The roots in that range, rising. Each lies between two of the slope's. */
static int find_roots(quartic curve, const double *turns, int turn_count, double *roots)
{
    int count = 0;
    for (int i = 0; i <= turn_count; i++) {
        double ends[2] = {i ? turns[i - 1] : least_ratio, i < turn_count ? turns[i] : most_ratio};
        const bool ends_above = value_at(curve, ends[1]) > 0;
        if ((value_at(curve, ends[0]) > 0) == ends_above)
            continue;
        for (int halving = 0; halving < 40; halving++)
            ends[(value_at(curve, (ends[0] + ends[1]) / 2) > 0) == ends_above] = (ends[0] + ends[1]) / 2;
        roots[count++] = ends[0];
    }
    return count;
}

/* The roots, and the turning points, where noise or a wrong lens may have taken a double root away. */
static int find_ratios(quartic curve, double ratios[7])
{
    quartic slopes[4] = {curve};
    for (int order = 1; order < 4; order++)
        for (int i = 0; i < 4; i++)
            slopes[order].terms[i] = slopes[order - 1].terms[i + 1] * (i + 1);
    double line[1], parabola[2];
    int count = find_roots(slopes[2], line, find_roots(slopes[3], NULL, 0, line), parabola);
    count = find_roots(slopes[1], parabola, count, ratios);
    return count + find_roots(curve, ratios, count, ratios + count);
}

static void triangle_axes(const triple corners[3], triple axes[3])
{
    axes[0] = triple_unit(triple_add(corners[1], corners[0], -1));
    axes[2] = triple_unit(triple_cross(axes[0], triple_add(corners[2], corners[0], -1)));
    axes[1] = triple_cross(axes[2], axes[0]);
}

/* Lays a triangle in the projector's frame onto the one on the stage. */
static bool lay_onto(const triple seen[3], const triple world[3], rig *pose)
{
    triple from[3], to[3];
    triangle_axes(seen, from);
    triangle_axes(world, to);
    for (int row = 0; row < 3; row++) {
        triple turned = {{0}};
        for (int axis = 0; axis < 3; axis++)
            turned = triple_add(turned, from[axis], to[axis].at[row]);
        for (int column = 0; column < 3; column++)
            pose->turn[row][column] = turned.at[column];
        pose->position[row] = world[0].at[row] - triple_dot(turned, seen[0]);
    }
    return isfinite(pose->position[0] + pose->position[1] + pose->position[2]);
}

int start_from_three(const point_pair *const three[3], const lens *glass, rig poses[MOST_POSES])
{
    triple rays[3], world[3];
    for (int i = 0; i < 3; i++) {
        double direction[2];
        if (!lens_direction_of_pixel(glass, three[i]->pixel, direction))
            return 0;
        rays[i] = triple_unit((triple){{direction[0], -direction[1], -1}});
        world[i] = triple_of(three[i]->world);
    }
    /* Each is that of the side opposite a corner. */
    double cosines[3], sides[3];
    for (int i = 0; i < 3; i++) {
        cosines[i] = triple_dot(rays[(i + 1) % 3], rays[(i + 2) % 3]);
        sides[i] = triple_distance_squared(world[(i + 1) % 3], world[(i + 2) % 3]);
    }
    /* s^2 = sides[1] / middle(v), and u = above(v) / below(v). */
    const quartic none = {{0}}, one = {{1}}, middle = {{1, -2 * cosines[1], 1}},
                  below = {{2 * cosines[2], -2 * cosines[0]}};
    const quartic above = add_product((quartic){{1, 0, -1}}, middle, one, (sides[0] - sides[2]) / sides[1]);
    const quartic rest = add_product(one, middle, one, -sides[2] / sides[1]);
    quartic curve = add_product(none, add_product(none, below, below, 1), rest, 1);
    curve = add_product(add_product(curve, above, above, 1), above, below, -2 * cosines[2]);

    double ratios[7];
    int count = 0;
    for (int i = 2 * find_ratios(curve, ratios); i-- > 0;) {
        /* below(v) vanishes for a symmetric view, so u is taken from the third side, which offers two. */
        const double v = ratios[i / 2], s = sqrt(sides[1] / value_at(middle, v));
        const double u = cosines[2] + (i % 2 ? 1 : -1) * sqrt(MAX(cosines[2] * cosines[2] - value_at(rest, v), 0));
        const triple seen[3] = {triple_times(rays[0], s), triple_times(rays[1], u * s), triple_times(rays[2], v * s)};
        poses[count].glass = *glass;
        count += u > 0 && lay_onto(seen, world, &poses[count]);
    }
    return count;
}
