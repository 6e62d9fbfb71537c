/* A beam's share of the light on a point, as plan/projection.h defines it. */
#pragma once

#include "cpu/project/kernels/lanes.h"

/* In the frame of the pass's own beam: the point is (x, y, 1) over `nearness`, and normal . point is 1. */
typedef struct lit_points {
    f32x8 x, y, nearness, normal[3];
    f32x8 per_normal; /* 1 over the square of its length times PROJECTION_GRAZING */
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

/* Of two neighbouring texels, `right` of the way from the first to the second. */
INLINE f32x8 pair_lit(const float *texels, i32x8 at, f32x8 limit, f32x8 right)
{
    const f32x8 a = (f32x8)load_quarters(texels + at[0], texels + at[1], texels + at[4], texels + at[5]);
    const f32x8 b = (f32x8)load_quarters(texels + at[2], texels + at[3], texels + at[6], texels + at[7]);
    const i32x8 one = (i32x8)splat_float(1);
    return mix_lanes((f32x8)((__builtin_shufflevector(a, b, 0, 2, 8, 10, 4, 6, 12, 14) <= limit) & one),
                     (f32x8)((__builtin_shufflevector(a, b, 1, 3, 9, 11, 5, 7, 13, 15) <= limit) & one), right);
}

/* Where a beam's shadow is read for eight points. A texel nearer than `limit` is dark. */
typedef struct shadow_taps {
    i32x8 at;
    f32x8 right, below, limit;
} shadow_taps;

INLINE shadow_taps tap_shadow(const partner *by, f32x8 x, f32x8 y, f32x8 limit)
{
    const partner_terms *terms = &by->terms;
    const int width = by->shadow->width, height = by->shadow->height;
    x = lanes_clamp(x * terms->shadow_focal + (terms->shadow_centre[0] - 0.5F), 0, splat_float(width - 1.01F));
    y = lanes_clamp(y * terms->shadow_focal + (terms->shadow_centre[1] - 0.5F), 0, splat_float(height - 1.01F));
    const i32x8 column = lanes_whole(x), row = lanes_whole(y);
    return (shadow_taps){row * width + column, x - lanes_real(column), y - lanes_real(row), limit};
}

INLINE f32x8 part_lit(const picture *shadow, const shadow_taps *read)
{
    const float *texels = (const float *)shadow->planes[0];
    return mix_lanes(pair_lit(texels, read->at, read->limit, read->right),
                     pair_lit(texels + shadow->width, read->at, read->limit, read->right), read->below);
}

/* Points as a partner sees them. */
typedef struct seen_points {
    f32x8 x, y, nearness, ramp;
} seen_points;

/* One coordinate of points in a partner's frame, times their nearness in the pass's own. */
INLINE f32x8 scaled_along(const partner *by, int axis, f32x8 x, f32x8 y, f32x8 nearness)
{
    return PLANE_AT(by->terms.from_own[axis], x, y) + by->terms.from_own[axis][3] * nearness;
}

/* Leaves the ramp unset. */
INLINE void see_points(seen_points *out, const partner *by, const lit_points *at)
{
    const f32x8 per_z = 1 / scaled_along(by, 2, at->x, at->y, at->nearness);
    out->x = scaled_along(by, 0, at->x, at->y, at->nearness) * per_z;
    out->y = scaled_along(by, 1, at->x, at->y, at->nearness) * per_z;
    out->nearness = at->nearness * per_z;
}

INLINE f32x8 ramp_at(const partner *by, const seen_points *seen)
{
    const partner_terms *terms = &by->terms;
    const f32x8 x = seen->x, y = seen->y, nearness = seen->nearness, squared = x * x + y * y;
    const f32x8 stretch = 1 + (terms->distortion[0] + terms->distortion[1] * squared) * squared;
    f32x8 u = x * stretch * terms->scale[0] + terms->centre[0], v = y * stretch * terms->scale[1] + terms->centre[1];
    if (by->warp)
        add_warp(by->warp, &u, &v);
    const f32x8 across = u * (1 - u), down = v * (1 - v);
    const i32x8 within = (across > 0) & (down > 0) & (nearness * terms->near <= 1) & (nearness * terms->far >= 1) &
                         (squared <= terms->fold_squared);
    return (f32x8)(within & (i32x8)(16 * across * down));
}

/* A bit for each of the first 32 partners whose beam passes by all that the patch's pixels have hit. */
static uint32_t partners_aside(const mapping *work)
{
    f32x8 least = splat_float(INFINITY), most = {0};
    for (int y = 0; y < work->height; y++)
        for (ptrdiff_t at = y * work->hits.stride, end = at + work->width; at < end; at += GROUP) {
            least = min_float(least, lanes_load(work->hits.nearness + at));
            most = max_float(most, lanes_load(work->hits.nearness + at));
        }
    float low = INFINITY, high = 0;
    for (int i = 0; i < GROUP; i++) {
        low = MIN(low, least[i]);
        high = MAX(high, most[i]);
    }
    /* The corners of the box around them. */
    const float *box = work->rays->bounds;
    const f32x8 x = {box[0], box[2], box[0], box[2], box[0], box[2], box[0], box[2]};
    const f32x8 y = {box[1], box[1], box[3], box[3], box[1], box[1], box[3], box[3]};
    const f32x8 nearness = {low, low, low, low, high, high, high, high};
    uint32_t aside = 0;
    for (uint32_t i = 1; i < MIN(work->partner_count, 32); i++) {
        const partner *by = &work->partners[i];
        const f32x8 z = scaled_along(by, 2, x, y, nearness);
        for (int axis = 0; axis < 2; axis++) {
            const f32x8 along = scaled_along(by, axis, x, y, nearness);
            if (lanes_bits(along < by->bounds[axis] * z) == ALL_LANES ||
                lanes_bits(along > by->bounds[axis + 2] * z) == ALL_LANES)
                aside |= UINT32_C(1) << i;
        }
    }
    return aside;
}

/* Adds a partner's weights for the groups that have a bit in `wanted`, and returns the bits of those that it reaches.
 * Each step is a loop of its own, since one long chain of sums would leave the processor waiting. */
static unsigned weigh_partner(weights *sums, const partner *given, const lit_points *points, unsigned wanted)
{
    const partner copy = *given, *by = &copy; /* which no store can change */
    const partner_terms *terms = &by->terms;
    seen_points seen[PATCH_GROUPS];
    shadow_taps reads[PATCH_GROUPS];
    f32x8 own[PATCH_GROUPS];
    unsigned reached = 0;
    for (unsigned rest = wanted; rest; rest &= rest - 1)
        see_points(&seen[__builtin_ctz(rest)], by, &points[__builtin_ctz(rest)]);
    for (; wanted; wanted &= wanted - 1) {
        const int i = __builtin_ctz(wanted);
        seen[i].ramp = ramp_at(by, &seen[i]);
        reached |= (unsigned)(lanes_bits(seen[i].ramp > 0) != 0) << i;
    }
    for (unsigned rest = reached; rest; rest &= rest - 1) {
        const int i = __builtin_ctz(rest);
        const lit_points *at = &points[i];
        const seen_points *from = &seen[i];
        const f32x8 normal[3] = {ROW_TIMES(terms->from_own[0], at->normal), ROW_TIMES(terms->from_own[1], at->normal),
                                 ROW_TIMES(terms->from_own[2], at->normal)};
        const f32x8 along = PLANE_AT(normal, from->x, from->y);
        const f32x8 facing = along * along * at->per_normal / (from->x * from->x + from->y * from->y + 1);
        own[i] = (f32x8)((along > 0) & (from->ramp > 0) & surfaces_lit(by, at->surface) &
                         (i32x8)(from->ramp * from->ramp * min_float(facing, splat_float(1))));
        sums[i].all += own[i];
        if (by->shadow) {
            const f32x8 slope = (lanes_abs(normal[0]) + lanes_abs(normal[1])) / (along * terms->shadow_focal);
            reads[i] = tap_shadow(by, from->x, from->y, from->nearness * (1 + terms->shadow_slack + slope));
        }
    }
    for (unsigned rest = reached; rest; rest &= rest - 1) {
        const int i = __builtin_ctz(rest);
        sums[i].lit += by->shadow ? own[i] * part_lit(by->shadow, &reads[i]) : own[i];
    }
    return reached;
}

/* `terms` are those of the triangle that each ray has hit. */
INLINE void find_points(lit_points *out, const f32x8 *terms, f32x8 x, f32x8 y)
{
    const f32x8 *plane = terms + TERM_NEARNESS;
    *out = (lit_points){x,
                        y,
                        PLANE_AT(plane, x, y),
                        {plane[0], plane[1], plane[2]},
                        1 / (PROJECTION_GRAZING * PROJECTION_GRAZING) / ROW_TIMES(plane, plane),
                        lanes_whole(terms[TERM_SURFACE])};
}

/* Sets the gains, from 0 to GAIN_FULL, of up to a row of groups. `aside` has a bit for partners to pass over. */
static void find_gains(i32x8 *gains, const mapping *work, const lit_points *points, int count, uint32_t aside)
{
    const i32x8 full = (i32x8){0} + GAIN_FULL;
    weights own[PATCH_GROUPS], others[PATCH_GROUPS];
    f32x8 shares[PATCH_GROUPS];
    for (int i = 0; i < count; i++) {
        gains[i] = full;
        own[i] = others[i] = (weights){{0}};
    }
    unsigned shared = 0;
    for (uint32_t i = 1; i < work->partner_count; i++)
        if (i >= 32 || !(aside >> i & 1))
            shared |= weigh_partner(others, &work->partners[i], points, (1U << count) - 1);
    if (shared)
        weigh_partner(own, work->partners, points, shared);
    for (unsigned rest = shared; rest; rest &= rest - 1) {
        const int i = __builtin_ctz(rest);
        const f32x8 lit = own[i].lit + others[i].lit;
        shares[i] = lanes_pick(lit > 0, own[i].lit, own[i].all) / lanes_pick(lit > 0, lit, own[i].all + others[i].all);
        shares[i] = lanes_log2(shares[i]);
    }
    const float exponent = 1 / work->gamma;
    for (unsigned rest = shared; rest; rest &= rest - 1) {
        const int i = __builtin_ctz(rest);
        gains[i] = SELECT(others[i].all > 0, lanes_whole(lanes_exp2(shares[i] * exponent) * GAIN_FULL + 0.5F), full);
    }
}
