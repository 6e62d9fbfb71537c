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

/* Two texels, as numbers from 0 to 255. */
INLINE u16x16 sum_two_boxes(const int32_t *sums, const int32_t *starts, const float *weights, int taps, float scale)
{
    const int32_t *first = sums + 4 * (ptrdiff_t)starts[0], *second = sums + 4 * (ptrdiff_t)starts[1];
    f32x8 sum = {0};
    for (ptrdiff_t tap = 0; tap < taps; tap++) {
        u32x8 both = pick_words((u32x8)load_repeated(weights + 2 * tap), (u32x8){0, 0, 0, 0, 1, 1, 1, 1});
        sum += __builtin_convertvector((i32x8)load_halves(first + 4 * tap, second + 4 * tap), f32x8) * (f32x8)both;
    }
    return (u16x16) __builtin_convertvector(sum * scale + 0.5F, i32x8);
}

static void sum_columns(texel *out, const int32_t *sums, const shrink_columns *columns, float scale, int count)
{
    const shrink_columns boxes = *columns;
    for (int x = 0; x < count; x += GROUP) {
        u16x16 two[4];
        UNROLLED
        for (ptrdiff_t i = 0; i < 4; i++)
            two[i] = sum_two_boxes(sums, boxes.starts + x + 2 * i, boxes.weights + (x + 2 * i) * boxes.taps, boxes.taps,
                                   scale);
        /* Packing twice drops the zero above each number. */
        u32x8 texels = (u32x8)pack_bytes((i16x16)pack_bytes((i16x16)two[0], (i16x16)two[1]),
                                         (i16x16)pack_bytes((i16x16)two[2], (i16x16)two[3]));
        store_texels(out + x, __builtin_shufflevector(texels, texels, 0, 4, 1, 5, 2, 6, 3, 7), count - x);
    }
}
