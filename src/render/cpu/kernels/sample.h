/* Bilinear sampling of a window. */
#pragma once

#include "cpu/kernels/common.h"

/* Holds a pointer in a register of its own. GCC would work it out from another, which costs more at each use. */
#define KEEP_APART(pointer) __asm__("" : "+r"(pointer))

/* Picks the left and right texels of four pixels out of `texels`, and mixes them. */
INLINE u16x16 mix_across(u16x16 texels, u16x16 left_bytes, u16x16 right_weights, bool premultiply)
{
    return weigh(pick_bytes(texels, left_bytes), 32768 - right_weights, premultiply) +
           weigh(pick_bytes(texels, left_bytes + TWICE(4)), right_weights, premultiply);
}

INLINE u16x16 bilinear(u16x16 above, u16x16 below, u16x16 left_bytes, u16x16 right_weights, u16x16 below_weights,
                       bool premultiply)
{
    return lerp(mix_across(above, left_bytes, right_weights, premultiply),
                mix_across(below, left_bytes, right_weights, premultiply), below_weights);
}

/* Four positions a step apart. */
INLINE i32x8 line_begin(position start, position step)
{
    return (i32x8)load_repeated(&start) + (i32x8)load_repeated(&step) * (i32x8){0, 0, 1, 1, 2, 2, 3, 3};
}

/* Four positions, clamped, each as four channels: the fraction and the whole part of x, then of y. */
INLINE u16x16 split_places(i32x8 places, i32x8 last)
{
    return (u16x16)(min32(max32(places, (i32x8){0}), last) >> (POSITION_BITS - 16));
}

/* Two neighbouring pixels are at most two texels apart, so one load of four texels serves both. */
static void plan_columns(column_taps *taps, const window *from, int32_t x, int32_t step, int count)
{
    const i32x8 last = (i32x8)load_repeated(&from->last);
    const u16x16 first_texel = {TEXEL_TWICE(0), TEXEL_TWICE(0), TEXEL_TWICE(0), TEXEL_TWICE(0)};
    i32x8 places = line_begin((position){x, 0}, (position){step, 0});
    for (int i = 0; i < count / 4; i++, places += 4 * step) {
        u16x16 parts = split_places(places, last), columns = spread(parts, 1);
        u16x16 starts = min16((u16x16)ZIP_LONGS(columns, columns, 0), (u16x16)ZIP_LONGS(columns, columns, 1));
        store(taps[i].left_bytes, first_texel + (columns - starts) * TWICE(4));
        store(taps[i].right_weights, spread(parts, 0) >> 1);
        taps[i].starts[0] = starts[0];
        taps[i].starts[1] = starts[8];
    }
}

INLINE u16x16 sample_taps(row_pair from, const column_taps *taps, bool premultiply)
{
    const ptrdiff_t a = taps->starts[0], b = taps->starts[1];
    return bilinear(load_halves(from.above + a, from.above + b), load_halves(from.below + a, from.below + b),
                    load(taps->left_bytes), load(taps->right_weights), splat16(from.below_weight), premultiply);
}

static void sample_columns(sample *out, const row_pair *rows, const column_taps *taps, int count)
{
    const row_pair from = {rows->above, rows->below, rows->below_weight, rows->premultiply};
    for (ptrdiff_t x = 0; x < count; x += 4, taps++)
        store(out + x, from.premultiply ? sample_taps(from, taps, true) : sample_taps(from, taps, false));
}

static void fade_columns(sample *backdrop, const sample *weights, const row_pair *rows, const column_taps *taps,
                         int count)
{
    const row_pair from = {rows->above, rows->below, rows->below_weight};
    for (const sample *end = backdrop + count; backdrop < end; backdrop += GROUP, weights += GROUP, taps += 2) {
        KEEP_APART(backdrop);
        UNROLLED
        for (int x = 0; x < GROUP; x += 4)
            store(backdrop + x, lerp(load(backdrop + x), sample_taps(from, taps + x / 4, false), load(weights + x)));
    }
}

/* How a group of pixels reads a window, in the order 0, 4, 1, 5, 2, 6, 3, 7. The indices go by way of memory, since
 * they are quicker to load than to extract. */
typedef struct line_taps {
    _Alignas(32) int32_t indices[GROUP];
    u16x16 right_weights, below_weights; /* in every other element */
} line_taps;

INLINE void plan_line_as(line_taps *taps, const window *from, position start, position step, int count, bool clamp)
{
    const i32x8 zero = {0}, order = {0, 4, 1, 5, 2, 6, 3, 7};
    const i32x8 last_x = zero + from->last.x, last_y = zero + from->last.y;
    const i16x16 across = (i16x16)(zero + (1 << 16)), down = (i16x16)(zero + (from->stride << 16));
    i32x8 xs = start.x + step.x * order, ys = start.y + step.y * order;
    const line_taps *end = taps + count / GROUP;
    for (; taps < end; taps++, xs += GROUP * step.x, ys += GROUP * step.y) {
        const i32x8 x = (clamp ? min32(max32(xs, zero), last_x) : xs) >> (POSITION_BITS - 16);
        const i32x8 y = (clamp ? min32(max32(ys, zero), last_y) : ys) >> (POSITION_BITS - 16);
        store(taps->indices, (u16x16)(mul_pairs((i16x16)x, across) + mul_pairs((i16x16)y, down)));
        taps->right_weights = (u16x16)x >> 1;
        taps->below_weights = (u16x16)y >> 1;
    }
}

INLINE bool is_within(const window *from, position place)
{
    return (uint32_t)place.x <= (uint32_t)from->last.x && (uint32_t)place.y <= (uint32_t)from->last.y;
}

static void plan_line(line_taps *taps, const window *from, position start, position step, int count)
{
    const position end = {start.x + (count - 1) * step.x, start.y + (count - 1) * step.y};
    if (is_within(from, start) && is_within(from, end))
        plan_line_as(taps, from, start, step, count, false);
    else
        plan_line_as(taps, from, start, step, count, true);
}

INLINE u16x16 load_pairs(const texel *row, const int32_t *indices)
{
    return load_quarters(row + indices[0], row + indices[2], row + indices[4], row + indices[6]);
}

/* With `fade`, moves `out` towards the samples by `weights`. */
INLINE void read_line(sample *out, const sample *weights, const window *from, const line_taps *taps, int count,
                      bool premultiply, bool fade)
{
    const u16x16 left_bytes = {TEXEL_TWICE(0), TEXEL_TWICE(2), TEXEL_TWICE(0), TEXEL_TWICE(2)};
    const texel *above = from->texels, *below = above + from->stride;
    KEEP_APART(below);
    for (const sample *end = out + count; out < end; out += GROUP, weights += GROUP, taps++) {
        KEEP_APART(out);
        const u16x16 right = taps->right_weights, down = taps->below_weights;
        UNROLLED
        for (int half = 0; half < 2; half++) {
            const u16x16 mixed =
                bilinear(load_pairs(above, taps->indices + half), load_pairs(below, taps->indices + half), left_bytes,
                         spread(right, 2 * half), spread(down, 2 * half), premultiply);
            store(out + 4 * half, fade ? lerp(load(out + 4 * half), mixed, load(weights + 4 * half)) : mixed);
        }
    }
}

static void sample_line(sample *out, const window *from, position start, position step, int count)
{
    line_taps taps[LINE_MAX_WIDTH / GROUP];
    plan_line(taps, from, start, step, count);
    if (from->premultiply)
        read_line(out, out, from, taps, count, true, false);
    else
        read_line(out, out, from, taps, count, false, false);
}

static void fade_line(sample *backdrop, const sample *weights, const window *from, position start, position step,
                      int count)
{
    line_taps taps[LINE_MAX_WIDTH / GROUP];
    plan_line(taps, from, start, step, count);
    read_line(backdrop, weights, from, taps, count, false, true);
}
