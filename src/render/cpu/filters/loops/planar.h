/* A group of pixels as a vector for each channel. */
#pragma once

#include "cpu/filters/loops.h"
#include "cpu/kernels/common.h"

/* From 0 to 1. */
typedef struct planar {
    f32x8 rgb[3], alpha;
} planar;

#define EACH_COLOR(i) UNROLLED for (int i = 0; i < 3; i++) /* NOLINT(*-macro-parentheses) */

INLINE f32x8 to_floats(i32x8 numbers)
{
    return __builtin_convertvector(numbers, f32x8);
}

/* Rounds towards zero. */
INLINE i32x8 to_whole(f32x8 numbers)
{
    return __builtin_convertvector(numbers, i32x8);
}

INLINE f32x8 saturate(f32x8 values)
{
    return min_float(max_float(values, splat_float(0)), splat_float(1));
}

INLINE f32x8 columns_from(float x)
{
    return (f32x8){0, 1, 2, 3, 4, 5, 6, 7} + x;
}

/* The first `count` of a group, and zeros for any others. */
INLINE u32x8 load_group(const texel *from, int count)
{
    if (count >= GROUP)
        return (u32x8)load(from);
    texel some[GROUP] = {0};
    memcpy(some, from, (size_t)count * sizeof *from);
    return (u32x8)load(some);
}

/* From 0 to 255. */
INLINE f32x8 codes_of(u32x8 texels, int channel)
{
    return to_floats((i32x8)(texels >> 8 * channel & 255));
}

INLINE planar unpack(u32x8 texels)
{
    planar pixels = {.alpha = codes_of(texels, 3) * (1.0F / 255)};
    EACH_COLOR(i)
    pixels.rgb[i] = codes_of(texels, i) * (1.0F / 255);
    return pixels;
}

/* Every value must be within 0 and 1. */
INLINE u32x8 pack(const planar *pixels)
{
    u32x8 texels = (u32x8)to_whole(pixels->alpha * 255 + 0.5F) << 24;
    EACH_COLOR(i)
    texels |= (u32x8)to_whole(pixels->rgb[i] * 255 + 0.5F) << 8 * i;
    return texels;
}
