/* Bilinear sampling of a window. */
#pragma once

#include "cpu/kernels/common.h"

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

static void sample_columns(sample *out, row_pair from, const column_taps *taps, int count)
{
    for (ptrdiff_t x = 0; x < count; x += 4, taps++)
        store(out + x, from.premultiply ? sample_taps(from, taps, true) : sample_taps(from, taps, false));
}

static void fade_columns(sample *backdrop, const sample *weights, row_pair from, const column_taps *taps, int count)
{
    for (ptrdiff_t x = 0; x < count; x += 4, taps++)
        store(backdrop + x, lerp(load(backdrop + x), sample_taps(from, taps, false), load(weights + x)));
}

/* Turns split places into taps: the 32-bit index of a texel, then the weights of those to its right and below it. */
INLINE u16x16 line_taps(u16x16 parts, int stride)
{
    const u16x16 order = {SHORT(1), SHORT(3), SHORT(0), SHORT(2), SHORT(5), SHORT(7), SHORT(4), SHORT(6),
                          SHORT(1), SHORT(3), SHORT(0), SHORT(2), SHORT(5), SHORT(7), SHORT(4), SHORT(6)};
    u16x16 sorted = pick_bytes(parts, order);
    i32x8 indices = mul_pairs((i16x16)sorted, (i16x16)((i32x8){0} + (stride << 16 | 1)));
    return (u16x16)__builtin_shufflevector(indices, (i32x8)(sorted >> 1), 0, 9, 2, 11, 4, 13, 6, 15);
}

INLINE u16x16 load_pairs(const texel *row, const int32_t indices[4])
{
    return load_quarters(row + indices[0], row + indices[1], row + indices[2], row + indices[3]);
}

INLINE void sample_line_as(sample *out, const window *from, int count, bool premultiply)
{
    const u16x16 left_bytes = {TEXEL_TWICE(0), TEXEL_TWICE(2), TEXEL_TWICE(0), TEXEL_TWICE(2)};
    const texel *above = from->texels, *below = above + from->stride;
    __asm__("" : "+r"(below)); /* keeps GCC from adding the stride again for every pixel */
    for (const sample *end = out + count; out < end; out += 4) {
        int32_t indices[4];
        UNROLLED
        for (int i = 0; i < 4; i++)
            memcpy(&indices[i], out + i, sizeof indices[i]);
        u16x16 weights = load(out);
        store(out, bilinear(load_pairs(above, indices), load_pairs(below, indices), left_bytes, spread(weights, 2),
                            spread(weights, 3), premultiply));
    }
}

/* Each pixel's tap is first left in the place of its sample, since an index is quicker to load than to extract. */
static void sample_line(sample *out, const window *from, position start, position step, int count)
{
    const i32x8 last = (i32x8)load_repeated(&from->last), steps = (i32x8)load_repeated(&step) * 4;
    const int stride = from->stride;
    i32x8 places = line_begin(start, step);
    for (int x = 0; x < count; x += 4, places += steps)
        store(out + x, line_taps(split_places(places, last), stride));
    if (from->premultiply)
        sample_line_as(out, from, count, true);
    else
        sample_line_as(out, from, count, false);
}
