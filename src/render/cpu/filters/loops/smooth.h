/* PASS_SMOOTH. A vector of floats holds two pixels. */
#pragma once

#include "cpu/filters/loops/planar.h"

typedef struct fixed_taps {
    u16x16 weights[MOST_ROW_TAPS];
    float scale;
} fixed_taps;

INLINE void store_sums(fine_pixel *out, u16x16 sums, const fixed_taps *by, bool add)
{
    f32x8 even = to_floats((i32x8)ZIP_SHORTS(sums, splat16(0), 0)) * by->scale;
    f32x8 odd = to_floats((i32x8)ZIP_SHORTS(sums, splat16(0), 1)) * by->scale;
    if (add) {
        even += (f32x8)load_halves(out, out + 2);
        odd += (f32x8)load_halves(out + 1, out + 3);
    }
    store_halves(out, out + 2, (u16x16)even);
    store_halves(out + 1, out + 3, (u16x16)odd);
}

/* Four pixels for each quad. */
INLINE void sum_quads(fine_pixel *out, const row_taps *from, const fixed_taps *by, int x, int quads, bool opaque,
                      bool add)
{
    u16x16 sums[4] = {0};
    for (int tap = 0; tap < from->count; tap++) {
        const texel *in = (const texel *)from->rows[tap] + x;
        UNROLLED
        for (int i = 0; i < quads; i++)
            sums[i] += weigh(load_texels(in + 4 * i), by->weights[tap], !opaque);
    }
    UNROLLED
    for (int i = 0; i < quads; i++)
        store_sums(out + x + 4 * i, sums[i], by, add);
}

static void sum_texel_rows(fine_pixel *out, const row_taps *from, bool opaque, bool add, int count)
{
    float total = 0;
    for (int tap = 0; tap < from->count; tap++)
        total += from->weights[tap];
    fixed_taps by;
    int reached = 0;
    for (int tap = 0; tap < from->count; tap++) {
        const uint16_t weight = (uint16_t)(from->weights[tap] / total * 65535);
        by.weights[tap] = splat16(weight);
        reached += MAX(weight - 1, 0);
    }
    by.scale = total * 255 / (float)reached; /* so that white stays white, though each product is rounded down */
    int x = 0;
    for (; x + 16 <= count && opaque; x += 16)
        sum_quads(out, from, &by, x, 4, true, add);
    for (; x + 16 <= count; x += 16)
        sum_quads(out, from, &by, x, 4, false, add);
    for (; x < count; x += 4)
        sum_quads(out, from, &by, x, 1, opaque, add);
}

static void sum_fine_rows(fine_pixel *out, const row_taps *from, int count)
{
    for (int x = 0; x < count; x += GROUP) {
        f32x8 sums[4] = {0};
        for (int tap = 0; tap < from->count; tap++) {
            const fine_pixel *in = (const fine_pixel *)from->rows[tap] + x;
            UNROLLED
            for (int i = 0; i < 4; i++)
                sums[i] += (f32x8)load(in + 2 * i) * from->weights[tap];
        }
        UNROLLED
        for (int i = 0; i < 4; i++)
            store(out + x + 2 * i, (u16x16)sums[i]);
    }
}

/* Makes the group that begins at a pair of the pattern. */
INLINE void resample_group(f32x8 sums[4], const fine_pixel *in, const pair_taps *by, int pair)
{
    const fine_pixel *starts[4];
    const float *weights = by->weights + (size_t)pair * by->taps * 8;
    UNROLLED
    for (int i = 0; i < 4; i++) {
        sums[i] = splat_float(0);
        starts[i] = in + by->starts[pair + i];
    }
    for (ptrdiff_t tap = 0; tap < by->taps; tap++, weights += 32) {
        UNROLLED
        for (int i = 0; i < 4; i++)
            sums[i] += (f32x8)load_twice(starts[i] + tap) * (f32x8)load(weights + 8 * i);
    }
}

INLINE void next_group(const fine_pixel **in, const pair_taps *by, int *pair)
{
    *pair += 4;
    if (*pair == by->pairs) {
        *pair = 0;
        *in += by->advance;
    }
}

static void resample_row(fine_pixel *out, const fine_pixel *in, const pair_taps *by, int count)
{
    for (int x = 0, pair = 0; x < count; x += GROUP, next_group(&in, by, &pair)) {
        f32x8 sums[4];
        resample_group(sums, in, by, pair);
        UNROLLED
        for (int i = 0; i < 4; i++)
            store(out + x + 2 * i, (u16x16)sums[i]);
    }
}

INLINE i32x8 to_codes(f32x8 pair, bool opaque)
{
    if (!opaque) {
        const f32x8 alpha = __builtin_shufflevector(pair, pair, 3, 3, 3, 3, 7, 7, 7, 7);
        const f32x8 straight = min_float(pair * 255 / max_float(alpha, splat_float(1e-6F)), splat_float(255));
        pair = __builtin_shufflevector(straight, pair, 0, 1, 2, 11, 4, 5, 6, 15);
    }
    return to_whole(pair + 0.5F);
}

/* In each half, the four of `a` and then the four of `b`, which must fit in 15 bits. */
INLINE i16x16 pack_words(i32x8 a, i32x8 b)
{
    OPERATION(i16x16, _mm256_packs_epi32, __m256i, (i & 4 ? y : x)[i / 8 * 4 + i % 4]);
}

static void finish_row(texel *out, const fine_pixel *in, const pair_taps *given, bool opaque, int count)
{
    const pair_taps by = *given;
    for (int x = 0, pair = 0; x < count; x += GROUP, next_group(&in, &by, &pair)) {
        f32x8 sums[4];
        resample_group(sums, in, &by, pair);
        const u32x8 texels = (u32x8)pack_bytes(pack_words(to_codes(sums[0], opaque), to_codes(sums[1], opaque)),
                                               pack_words(to_codes(sums[2], opaque), to_codes(sums[3], opaque)));
        store_texels(out + x, __builtin_shufflevector(texels, texels, 0, 4, 1, 5, 2, 6, 3, 7), count - x);
    }
}
