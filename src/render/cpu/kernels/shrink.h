/* The two directions of the prefilter. */
#pragma once

#include "cpu/kernels/common.h"

INLINE void sum_rows_as(int32_t *sums, const texel *rows, ptrdiff_t stride, const uint16_t *weights, bool premultiply,
                        int count)
{
    const u16x16 of_row[STRIP_HEIGHT] = {splat16(weights[0]), splat16(weights[1]), splat16(weights[2]),
                                         splat16(weights[3])};
    for (ptrdiff_t x = 0; x < count; x += 4, sums += 16) {
        u16x16 sum = {0};
        UNROLLED
        for (int row = 0; row < STRIP_HEIGHT; row++)
            sum += weigh(load_texels(rows + row * stride + x), of_row[row], premultiply);
        sum = (u16x16)__builtin_shufflevector((u64x4)sum, (u64x4)sum, 0, 2, 1, 3);
        store(sums, (u16x16)((u32x8)load(sums) + ZIP_SHORTS(sum, splat16(0), 0)));
        store(sums + 8, (u16x16)((u32x8)load(sums + 8) + ZIP_SHORTS(sum, splat16(0), 1)));
    }
}

static void sum_rows(int32_t *sums, const texel *rows, ptrdiff_t stride, const uint16_t weights[STRIP_HEIGHT],
                     bool premultiply, int count)
{
    if (premultiply)
        sum_rows_as(sums, rows, stride, weights, true, count);
    else
        sum_rows_as(sums, rows, stride, weights, false, count);
}

static void sum_columns(texel *out, const int32_t *sums, const shrink_columns *columns, float scale, int count)
{
    typedef int32_t i32x4 VECTOR(16) __attribute__((aligned(4)));
    typedef float f32x4 VECTOR(16);
    const float *weights = columns->weights;
    for (int x = 0; x < count; x++) {
        const i32x4 *column = (const i32x4 *)sums + columns->starts[x];
        f32x4 sum = {0};
        for (int tap = 0; tap < columns->taps; tap++)
            sum += __builtin_convertvector(column[tap], f32x4) * *weights++;
        i32x4 codes = __builtin_convertvector(sum * scale + 0.5F, i32x4);
        out[x] = (texel){{codes[0], codes[1], codes[2], codes[3]}};
    }
}
