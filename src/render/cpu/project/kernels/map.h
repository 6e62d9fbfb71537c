/* Making a patch's map, from the triangle that each of its pixels has hit. */
#pragma once

#include "cpu/project/kernels/aim.h"

INLINE i32x8 off_surface(i32x8 ids, f32x8 first, f32x8 last)
{
    return (lanes_real(ids) < first) | (lanes_real(ids) > last);
}

/* The pixels beside another surface, a step in depth or a crease. Across a plane, 1 / z changes evenly. */
INLINE i32x8 near_outline(const mapping *work, const ray_lanes *rays, ptrdiff_t at)
{
    const f32x8 own = lanes_load(work->hits.nearness + at);
    i32x8 found = {0};
    UNROLLED
    for (int axis = 0; axis < 2; axis++) {
        const ptrdiff_t next = axis ? work->hits.stride : 1;
        const f32x8 bend = lanes_load(work->hits.nearness + at - next) + lanes_load(work->hits.nearness + at + next);
        found |= lanes_abs(bend - 2 * own) > own * (0.5F * work->rays->step[axis]);
        found |= off_surface((i32x8)load(work->hits.ids + at - next), rays->terms[TERM_FIRST], rays->terms[TERM_LAST]);
        found |= off_surface((i32x8)load(work->hits.ids + at + next), rays->terms[TERM_FIRST], rays->terms[TERM_LAST]);
    }
    return found;
}

/* Casts eight rays through a pixel, no two in one row or column. False if all hit the plane that its centre does. */
static bool cast_through(const mapping *work, int x, int y, ray_lanes *rays)
{
    const f32x8 across = {-7, -5, -3, -1, 1, 3, 5, 7}, down = {-1, 5, -5, 3, -3, 7, -7, 1};
    const float centre[2] = {work->rays->x[y][x], work->rays->y[y][x]}, *step = work->rays->step;
    rays->x = centre[0] + across * (step[0] / 16);
    rays->y = centre[1] + down * (step[1] / 16);
    rays->column = splat_float((float)(work->left + x) + 0.5F);
    rays->row = splat_float((float)(work->top + y) + 0.5F);
    rays->ids = cast_near(&work->triangles, centre, (float[2]){step[0] / 2, step[1] / 2}, rays->x, rays->y);
    read_terms(rays, work->triangles.all);

    const float *own = work->triangles.all[work->hits.ids[y * work->hits.stride + x]].terms;
    const f32x8 flat = PLANE_AT(own + TERM_NEARNESS, rays->x, rays->y);
    return lanes_bits((rays->terms[TERM_SURFACE] != own[TERM_SURFACE]) |
                      (lanes_abs(PLANE_AT(rays->terms + TERM_NEARNESS, rays->x, rays->y) - flat) >
                       flat * (0.1F * step[0] + 2 * PROJECTION_DEPTH_TIE)));
}

/* Gives the rays that hit nothing the tap of one that did. */
INLINE void fill_misses(tap_lanes *aimed, i32x8 ids)
{
    const unsigned hit = lanes_bits(ids != 0);
    for (int i = 0; hit && i < GROUP; i++) {
        const int from = ids[i] ? i : __builtin_ctz(hit);
        aimed->texel[i] = aimed->texel[from];
        aimed->weights[i] = aimed->weights[from];
        aimed->slot[i] = aimed->slot[from];
    }
}

static void add_edge(patch_map *out, const mapping *work, int x, int y, bool on_rim)
{
    ray_lanes rays;
    if (x >= work->width || out->edge_count == PATCH_MOST_EDGES || !(cast_through(work, x, y, &rays) || on_rim))
        return;
    tap_lanes aimed = aim_lanes(work, &rays);
    if (work->style != PROJECT_LIGHT)
        fill_misses(&aimed, rays.ids);
    out->edge_places[out->edge_count][0] = (uint8_t)x;
    out->edge_places[out->edge_count][1] = (uint8_t)y;
    lit_points points;
    i32x8 gain;
    find_points(&points, rays.terms, rays.x, rays.y);
    find_gains(&gain, work, &points, 1, 0);
    store_taps(&out->edges[out->edge_count++], &aimed, gain);
}

/* White along the edges of triangles that are large enough, and along outlines, which are all that a fine mesh has. */
static void map_wires(taps *out, const mapping *work, i32x8 ids, int x, int y, unsigned outlined)
{
    const float *step = work->rays->step;
    f32x8 ink = {0};
    for (unsigned rest = lanes_bits(ids != 0); rest;) {
        const int32_t id = ids[__builtin_ctz(rest)];
        const float *box = work->triangles.boxes[id].bounds;
        if (MAX(box[2] - box[0], box[3] - box[1]) >= PROJECTION_LEAST_WIRED * step[0])
            ink = lanes_pick(ids == id,
                             1.25F - inside_of(&work->triangles.all[id], lanes_load(&work->rays->x[y][x]),
                                               lanes_load(&work->rays->y[y][x])) /
                                         step[0],
                             ink);
        rest &= ~lanes_bits(ids == id);
    }
    ray_lanes finer;
    for (; outlined; outlined &= outlined - 1)
        if (cast_through(work, x + __builtin_ctz(outlined), y, &finer))
            ink[__builtin_ctz(outlined)] = 1;
    store_taps(out, &(tap_lanes){.slot = (i32x8){0} + SLOT_WHITE},
               lanes_whole(lanes_clamp(ink, 0, splat_float(1)) * GAIN_FULL));
}

static void map_row(patch_map *out, const mapping *given, int y, lit_points *points, uint32_t aside)
{
    const mapping copy = *given, *work = &copy; /* which no store can change */
    const int count = (work->width + GROUP - 1) / GROUP;
    tap_lanes aimed[PATCH_GROUPS];
    i32x8 gains[PATCH_GROUPS];
    for (int group = 0, x = 0; group < count; group++, x += GROUP) {
        const ptrdiff_t at = y * work->hits.stride + x;
        __builtin_prefetch(work->hits.ids + at + PATCH_WIDTH);
        __builtin_prefetch(work->hits.nearness + at + PATCH_WIDTH);
        __builtin_prefetch(out->groups[y][group].texels, 1);
        __builtin_prefetch(&out->groups[y][group].weights[GROUP - 1], 1);
        ray_lanes rays;
        rays.x = lanes_load(&work->rays->x[y][x]);
        rays.y = lanes_load(&work->rays->y[y][x]);
        rays.column = (f32x8){0.5F, 1.5F, 2.5F, 3.5F, 4.5F, 5.5F, 6.5F, 7.5F} + (float)(work->left + x);
        rays.row = splat_float((float)(work->top + y) + 0.5F);
        rays.ids = (i32x8)load(work->hits.ids + at);
        read_terms(&rays, work->triangles.all);
        const unsigned outlined = lanes_bits(near_outline(work, &rays, at));
        if (work->style == PROJECT_WIRE) {
            map_wires(&out->groups[y][group], given, rays.ids, x, y, outlined);
            continue;
        }
        aimed[group] = aim_lanes(work, &rays);
        if (work->partner_count)
            find_points(&points[group], rays.terms, rays.x, rays.y);
        const unsigned on_rim = lanes_bits(aimed[group].on_rim);
        for (unsigned rest = outlined | on_rim; rest; rest &= rest - 1)
            add_edge(out, given, x + __builtin_ctz(rest), y, on_rim >> __builtin_ctz(rest) & 1);
    }
    if (work->style == PROJECT_WIRE)
        return;
    find_gains(gains, given, points, count, aside);
    for (int group = 0; group < count; group++)
        store_taps(&out->groups[y][group], &aimed[group], gains[group]);
}

static void map_patch(patch_map *out, const mapping *work)
{
    lit_points points[PATCH_GROUPS] = {0};
    const uint32_t aside = work->partner_count ? partners_aside(work) : 0;
    out->edge_count = 0;
    for (int y = 0; y < work->height; y++)
        map_row(out, work, y, points, aside);
}
