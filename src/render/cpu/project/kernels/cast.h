/* Finding the nearest triangle along each ray. */
#pragma once

#include "cpu/project/kernels/lanes.h"

INLINE f32x8 inside_of(const triangle *tried, f32x8 x, f32x8 y)
{
    return min_float(min_float(PLANE_AT(tried->edges[0], x, y), PLANE_AT(tried->edges[1], x, y)),
                     PLANE_AT(tried->edges[2], x, y));
}

INLINE void cast_lanes(const triangle *tried, int32_t id, float most_nearness, f32x8 x, f32x8 y, void *ids,
                       float *nearness, bool with_ids)
{
    const f32x8 own = PLANE_AT(tried->terms + TERM_NEARNESS, x, y), best = lanes_load(nearness);
    const i32x8 hit =
        (inside_of(tried, x, y) >= 0) & (own > best * (1 + PROJECTION_DEPTH_TIE)) & (own <= most_nearness);
    store(nearness, (u16x16)lanes_pick(hit, own, best));
    if (with_ids)
        store(ids, (u16x16)lanes_pick(hit, (f32x8)((i32x8){0} + id), (f32x8)load(ids)));
}

/* A bit for each of 16 ranges that meets another. */
INLINE unsigned ranges_meeting(const float *lows, const float *highs, float low, float high)
{
    return lanes_bits((lanes_load(lows) <= high) & (lanes_load(highs) >= low)) |
           lanes_bits((lanes_load(lows + GROUP) <= high) & (lanes_load(highs + GROUP) >= low)) << GROUP;
}

_Static_assert(PATCH_GROUPS == 16 && PATCH_HEIGHT == 16, "ranges are tried 16 at a time");

INLINE void cast_patch_as(hit_rows out, const patch_rays *rays, const triangle_pick *triangles, bool with_ids)
{
    const u16x16 farthest = (u16x16)splat_float(triangles->all->terms[TERM_NEARNESS + 2]);
    const float most_nearness = triangles->most_nearness;
    for (int y = 0; y < PATCH_HEIGHT; y++)
        for (int x = 0; x < PATCH_WIDTH; x += GROUP) {
            __builtin_prefetch(&rays->x[y][x]);
            __builtin_prefetch(&rays->y[y][x]);
            if (with_ids)
                store(out.ids + y * out.stride + x, splat16(0));
            store(out.nearness + y * out.stride + x, farthest);
        }
    for (size_t i = 0; i < triangles->count; i++) {
        const uint32_t id = triangles->picked[i];
        const triangle tried = triangles->all[id];
        const float *box = triangles->boxes[id].bounds;
        const unsigned groups = ranges_meeting(rays->group_low, rays->group_high, box[0], box[2]);
        for (unsigned rows = ranges_meeting(rays->row_low, rays->row_high, box[1], box[3]); rows; rows &= rows - 1)
            for (unsigned rest = groups; rest; rest &= rest - 1) {
                const ptrdiff_t y = __builtin_ctz(rows), x = __builtin_ctz(rest) * GROUP, at = y * out.stride + x;
                cast_lanes(&tried, (int32_t)id, most_nearness, lanes_load(&rays->x[y][x]), lanes_load(&rays->y[y][x]),
                           with_ids ? out.ids + at : NULL, out.nearness + at, with_ids);
            }
    }
}

static void cast_patch(hit_rows out, const patch_rays *rays, const triangle_pick *triangles)
{
    if (out.ids)
        cast_patch_as(out, rays, triangles, true);
    else
        cast_patch_as(out, rays, triangles, false);
}

/* Eight rays within `reach` of a direction. */
INLINE i32x8 cast_near(const triangle_pick *triangles, const float centre[2], const float reach[2], f32x8 x, f32x8 y)
{
    int32_t ids[GROUP] = {0};
    float nearness[GROUP];
    store(nearness, (u16x16)splat_float(triangles->all->terms[TERM_NEARNESS + 2]));
    for (size_t i = 0; i < triangles->count; i++) {
        const uint32_t id = triangles->picked[i];
        const float *box = triangles->boxes[id].bounds;
        if ((box[0] <= centre[0] + reach[0]) & (box[2] >= centre[0] - reach[0]) & (box[1] <= centre[1] + reach[1]) &
            (box[3] >= centre[1] - reach[1]))
            cast_lanes(&triangles->all[id], (int32_t)id, triangles->most_nearness, x, y, ids, nearness, true);
    }
    return (i32x8)load(ids);
}
