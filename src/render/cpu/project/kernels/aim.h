/* From the triangles that eight rays have hit to where they read a picture. */
#pragma once

#include "cpu/project/kernels/cast.h"
#include "cpu/project/kernels/share.h"

typedef struct ray_lanes {
    f32x8 x, y;
    f32x8 column, row; /* the centre of each one's pixel */
    i32x8 ids;
    f32x8 terms[TERM_COUNT];
} ray_lanes;

/* Neighbours seldom hit more than two triangles, so this is quicker than gathering. */
INLINE void read_terms(ray_lanes *rays, const triangle *all)
{
    const float *terms = all[rays->ids[0]].terms;
    _Pragma("GCC unroll 32") for (int i = 0; i < TERM_COUNT; i++) rays->terms[i] = splat_float(terms[i]);
    for (unsigned rest = lanes_bits(rays->ids != rays->ids[0]); rest;) {
        const int32_t id = rays->ids[__builtin_ctz(rest)];
        const i32x8 same = rays->ids == id;
        terms = all[id].terms;
        _Pragma("GCC unroll 32") for (int i = 0; i < TERM_COUNT; i++) rays->terms[i] =
            lanes_pick(same, splat_float(terms[i]), rays->terms[i]);
        rest &= ~lanes_bits(same);
    }
}

/* Where rays read a picture along one of its axes. */
typedef struct axis_lanes {
    f32x8 place, size;
    f32x8 shrink_squared; /* texels for each pixel */
} axis_lanes;

INLINE axis_lanes read_axis(const ray_lanes *rays, int axis, f32x8 per_q, const float step[2])
{
    const f32x8 *plane = rays->terms + (axis ? TERM_T : TERM_S), *q = rays->terms + TERM_Q;
    const f32x8 place = PLANE_AT(plane, rays->x, rays->y) * per_q;
    const f32x8 across = (plane[0] - place * q[0]) * per_q * step[0],
                down = (plane[1] - place * q[1]) * per_q * step[1];
    const i32x8 aligned = rays->terms[TERM_MAPPING] == MAPPING_ALIGNED;
    return (axis_lanes){lanes_pick(aligned, axis ? rays->row : rays->column, place), rays->terms[TERM_WIDTH + axis],
                        (f32x8)(~aligned & (i32x8)(across * across + down * down))};
}

/* Past 2:1, the level that has from 0.8 to 1.6 texels a pixel. Each step from one level to the next is spread over an
 * eighth of the scale by a fine pattern, so that it neither shows as a seam nor pops. */
INLINE i32x8 level_of(const axis_lanes *axis, const ray_lanes *rays)
{
    const f32x8 scattered = rays->column * 0.7548777F + rays->row * 0.5698403F;
    const f32x8 pattern = scattered - lanes_real(lanes_whole(scattered));
    const i32x8 bits = (i32x8)lanes_clamp(axis->shrink_squared, 1, splat_float(1 << 20));
    const f32x8 halvings = lanes_real(bits - (127 << 23)) * (0.5F / (1 << 23)) - 0.16F * pattern - 0.005F;
    return (halvings > 1) & min32(lanes_whole(halvings + 0.3F), (i32x8){0} + (LEVELS_A_SIDE - 1));
}

typedef struct axis_taps {
    i32x8 texel, weight, size;
} axis_taps;

INLINE axis_taps tap_axis(const axis_lanes *axis, i32x8 level)
{
    const i32x8 size = ((lanes_whole(axis->size) - 1) >> level) + 1;
    const f32x8 place = lanes_clamp(axis->place * (f32x8)((127 - level) << 23) - 0.5F, 0, lanes_real(size - 1));
    const i32x8 first = min32(lanes_whole(place), max32(size - 2, (i32x8){0}));
    return (axis_taps){first, lanes_whole((place - lanes_real(first)) * SAMPLE_ONE + 0.5F), size};
}

typedef struct tap_lanes {
    i32x8 texel, weights, slot;
    i32x8 on_rim; /* the edge of a thrown picture crosses the pixel */
} tap_lanes;

/* How many pixels a place lies inside the nearer end of an axis. */
INLINE f32x8 pixels_inside(const axis_lanes *axis)
{
    return min_float(axis->place, axis->size - axis->place) /
           square_root(max_float(axis->shrink_squared, splat_float(1e-20F)));
}

INLINE tap_lanes aim_lanes(const mapping *work, const ray_lanes *rays)
{
    const f32x8 q = PLANE_AT(rays->terms + TERM_Q, rays->x, rays->y), per_q = 1 / q;
    const axis_lanes s = read_axis(rays, 0, per_q, work->rays->step), t = read_axis(rays, 1, per_q, work->rays->step);
    const i32x8 first_slot = lanes_whole(rays->terms[TERM_SURFACE]) * SLOTS_A_SURFACE;
    const bool shrunk = lanes_bits((s.shrink_squared > 4) | (t.shrink_squared > 4));
    const i32x8 level_s = shrunk ? level_of(&s, rays) : (i32x8){0}, level_t = shrunk ? level_of(&t, rays) : (i32x8){0};
    const axis_taps across = tap_axis(&s, level_s), down = tap_axis(&t, level_t);
    tap_lanes aimed = {down.texel * across.size + across.texel, across.weight | down.weight << 16,
                       first_slot + level_t * LEVELS_A_SIDE + level_s};

    const i32x8 thrown = rays->terms[TERM_MAPPING] == MAPPING_THROWN;
    if (lanes_bits(thrown)) {
        const f32x8 inside = min_float(pixels_inside(&s), pixels_inside(&t));
        const i32x8 outside = thrown & ~((q > 0) & (inside >= 0));
        aimed.on_rim = thrown & (q > 0) & (lanes_abs(inside) < 0.45F);
        aimed.texel &= ~outside;
        aimed.weights &= ~outside;
        aimed.slot = SELECT(outside, first_slot + SLOT_OUTSIDE, aimed.slot);
    }
    for (unsigned rest = shrunk ? ALL_LANES : 0; rest;) {
        const int32_t used = aimed.slot[__builtin_ctz(rest)];
        if (!atomic_load_explicit(&work->slots_used[used], memory_order_relaxed))
            atomic_store_explicit(&work->slots_used[used], true, memory_order_relaxed);
        rest &= ~lanes_bits(aimed.slot == used);
    }
    return aimed;
}

INLINE void store_taps(taps *out, const tap_lanes *aimed, i32x8 gain)
{
    const u32x8 rest = (u32x8)gain | (u32x8)aimed->slot << 16;
    store(out->texels, (u16x16)aimed->texel);
    store(out->weights, ZIP_WORDS(aimed->weights, rest, 0));
    store(out->weights + 4, ZIP_WORDS(aimed->weights, rest, 1));
}
