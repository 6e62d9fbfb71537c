/* A beam's share of the light on a point, as plan/projection.h defines it. */
#pragma once

#include "cpu/project/kernels/lanes.h"

/* In the frame of the pass's own beam. The surface there is where normal . point is 1. */
typedef struct lit_points {
    f32x8 point[3], normal[3], normal_squared;
    i32x8 surface;
} lit_points;

typedef struct weights {
    f32x8 lit, all;
} weights;

#define ROW_TIMES(row, vector) ((row)[0] * (vector)[0] + (row)[1] * (vector)[1] + (row)[2] * (vector)[2])

INLINE i32x8 surfaces_lit(const partner *by, i32x8 surface)
{
    if (lanes_bits(surface == surface[0]) == ALL_LANES)
        return (i32x8){0} - (surface[0] && by->lights[surface[0] - 1]);
    i32x8 mask;
    for (int i = 0; i < GROUP; i++)
        mask[i] = -(surface[i] && by->lights[surface[i] - 1]);
    return mask;
}

INLINE void add_warp(const warp_table *warp, f32x8 *u, f32x8 *v)
{
    const f32x8 last = splat_float(WARP_TABLE_SIDE - 1);
    const i32x8 at = 2 * (lanes_whole(lanes_clamp(*v * WARP_TABLE_SIDE, 0, last)) * WARP_TABLE_SIDE +
                          lanes_whole(lanes_clamp(*u * WARP_TABLE_SIDE, 0, last)));
    *u += lanes_gather((const float *)warp->offsets, at);
    *v += lanes_gather((const float *)warp->offsets + 1, at);
}

INLINE f32x8 mix_lanes(f32x8 from, f32x8 to, f32x8 amount)
{
    return from + (to - from) * amount;
}

INLINE f32x8 texels_lit(const float *texels, i32x8 at, f32x8 limit)
{
    return (f32x8)((lanes_gather(texels, at) <= limit) & (i32x8)splat_float(1));
}

/* How much of the four texels around a direction has nothing nearer than `limit`. */
INLINE f32x8 part_lit(const partner *by, f32x8 x, f32x8 y, f32x8 limit)
{
    const partner_terms *terms = &by->terms;
    const int width = by->shadow->width, height = by->shadow->height;
    const float *texels = (const float *)by->shadow->planes[0];
    x = lanes_clamp(x * terms->shadow_focal + (terms->shadow_centre[0] - 0.5F), 0, splat_float(width - 1.01F));
    y = lanes_clamp(y * terms->shadow_focal + (terms->shadow_centre[1] - 0.5F), 0, splat_float(height - 1.01F));
    const i32x8 column = lanes_whole(x), row = lanes_whole(y), at = row * width + column;
    const f32x8 right = x - lanes_real(column);
    return mix_lanes(mix_lanes(texels_lit(texels, at, limit), texels_lit(texels + 1, at, limit), right),
                     mix_lanes(texels_lit(texels + width, at, limit), texels_lit(texels + width + 1, at, limit), right),
                     y - lanes_real(row));
}

INLINE weights weigh_partner(const partner *by, const lit_points *at)
{
    const partner_terms *terms = &by->terms;
    f32x8 point[3], normal[3];
    UNROLLED
    for (int i = 0; i < 3; i++)
        point[i] = ROW_TIMES(terms->from_own[i], at->point) + terms->from_own[i][3];
    const f32x8 nearness = 1 / point[2], x = point[0] * nearness, y = point[1] * nearness, squared = x * x + y * y;
    const f32x8 stretch = 1 + (terms->distortion[0] + terms->distortion[1] * squared) * squared;
    f32x8 u = x * stretch * terms->scale[0] + terms->centre[0], v = y * stretch * terms->scale[1] + terms->centre[1];
    if (by->warp)
        add_warp(by->warp, &u, &v);
    const f32x8 across = 4 * u * (1 - u), down = 4 * v * (1 - v);
    i32x8 within = (across > 0) & (down > 0) & (point[2] >= terms->near) & (point[2] <= terms->far) &
                   (squared <= terms->fold_squared);
    if (!lanes_bits(within))
        return (weights){{0}};

    UNROLLED
    for (int i = 0; i < 3; i++)
        normal[i] = ROW_TIMES(terms->from_own[i], at->normal);
    const f32x8 side = ROW_TIMES(normal, point), ramp = across * down;
    within &= (side > 0) & surfaces_lit(by, at->surface);
    const f32x8 facing =
        side * side / (at->normal_squared * ROW_TIMES(point, point) * (PROJECTION_GRAZING * PROJECTION_GRAZING));
    const f32x8 weight = (f32x8)(within & (i32x8)(ramp * ramp * min_float(facing, splat_float(1))));
    if (!by->shadow)
        return (weights){weight, weight};
    const f32x8 slope = (lanes_abs(normal[0]) + lanes_abs(normal[1])) / (side * terms->shadow_focal);
    return (weights){weight * part_lit(by, x, y, nearness * (1 + terms->shadow_slack) + slope), weight};
}

/* From 0 to GAIN_FULL. `terms` are those of the triangle that each ray has hit. */
INLINE i32x8 gain_of(const mapping *work, const f32x8 *terms, f32x8 x, f32x8 y)
{
    const i32x8 full = (i32x8){0} + GAIN_FULL;
    if (work->partner_count < 2)
        return full;
    const f32x8 *plane = terms + TERM_NEARNESS, z = 1 / PLANE_AT(plane, x, y);
    const lit_points at = {
        {x * z, y * z, z}, {plane[0], plane[1], plane[2]}, ROW_TIMES(plane, plane), lanes_whole(terms[TERM_SURFACE])};
    weights others = {{0}};
    for (uint32_t i = 1; i < work->partner_count; i++) {
        const weights each = weigh_partner(&work->partners[i], &at);
        others.lit += each.lit;
        others.all += each.all;
    }
    if (!lanes_bits(others.all > 0))
        return full;
    const weights own = weigh_partner(work->partners, &at);
    const i32x8 any_lit = own.lit + others.lit > 0;
    const f32x8 share =
        lanes_pick(any_lit, own.lit, own.all) / lanes_pick(any_lit, own.lit + others.lit, own.all + others.all);
    return SELECT(others.all > 0, lanes_whole(lanes_power(share, 1 / work->gamma) * GAIN_FULL + 0.5F), full);
}
