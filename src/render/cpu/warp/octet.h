/* Eight pixels, each in a 32-bit lane of two vectors, so that a number for each pixel needs no shuffle to apply. */
#pragma once

#include "cpu/kernels/common.h"

/* Channels are 128 times their code, which leaves whole codes exact. */
#define OCTET_WHITE (255 * 128)

typedef struct octet {
    u16x16 red_blue, green_alpha;
} octet;

INLINE octet octet_of(u16x16 texels)
{
    return (octet){texels << 8 >> 1, texels >> 8 << 7};
}

/* A factor is from 0 to 32768, and is held negated, as only then does all of that fit a signed short. */
INLINE u16x16 factors_of(i32x8 low, i32x8 high)
{
    return (u16x16)(((u32x8)-low & 0xffff) | (u32x8)-high << 16);
}

INLINE u16x16 factors_twice(i32x8 both)
{
    return pick_bytes((u16x16)-both,
                      (u16x16){SHORT(0), SHORT(0), SHORT(2), SHORT(2), SHORT(4), SHORT(4), SHORT(6), SHORT(6), SHORT(0),
                               SHORT(0), SHORT(2), SHORT(2), SHORT(4), SHORT(4), SHORT(6), SHORT(6)});
}

INLINE i32x8 to_whole(f32x8 value)
{
    return __builtin_convertvector(value, i32x8);
}

INLINE f32x8 to_real(i32x8 value)
{
    return __builtin_convertvector(value, f32x8);
}

INLINE i32x8 to_factor(f32x8 value)
{
    return to_whole(value * 32768 + 0.5F);
}

INLINE octet octet_scale(octet pixels, i32x8 color, i32x8 alpha)
{
    return (octet){-mul_round(pixels.red_blue, factors_twice(color)),
                   -mul_round(pixels.green_alpha, factors_of(color, alpha))};
}

INLINE i32x8 octet_alpha_factor(octet pixels)
{
    const i32x8 alpha = (i32x8)((u32x8)pixels.green_alpha >> 16);
    return alpha + ((alpha + 128) >> 8);
}

INLINE octet octet_mix(octet from, octet to, u16x16 factors)
{
    return (octet){from.red_blue + mul_round(from.red_blue - to.red_blue, factors),
                   from.green_alpha + mul_round(from.green_alpha - to.green_alpha, factors)};
}

/* Red, green, blue and alpha. */
INLINE void octet_split(octet pixels, i32x8 channels[4])
{
    channels[0] = (i32x8)pixels.red_blue & 0xffff;
    channels[1] = (i32x8)pixels.green_alpha & 0xffff;
    channels[2] = (i32x8)pixels.red_blue >> 16;
    channels[3] = (i32x8)pixels.green_alpha >> 16;
}

INLINE octet octet_join(const i32x8 channels[4])
{
    return (octet){(u16x16)(channels[0] | channels[2] << 16), (u16x16)(channels[1] | channels[3] << 16)};
}

/* A number that is not one gives `low`. */
INLINE f32x8 clamp_float(f32x8 value, float low, float high)
{
    return min_float(max_float(value, splat_float(low)), splat_float(high));
}

/* In base 2. That of 0 is so low that no exponent brings it back. */
INLINE f32x8 logarithm(f32x8 value)
{
    const int32_t root_of_half = 0x3f3504f3;
    const i32x8 octaves = ((i32x8)value - root_of_half) >> 23;
    const f32x8 rest = (f32x8)((u32x8)value - ((u32x8)octaves << 23)), t = (rest - 1) / (rest + 1), tt = t * t;
    return to_real(octaves + (value <= 0) * 65536) + t * (2.88539008F + tt * (0.96179669F + tt * 0.57707802F));
}

/* From -127 down it is 0. */
INLINE f32x8 two_to_the(f32x8 exponent)
{
    exponent = max_float(exponent, splat_float(-127));
    const i32x8 biased = to_whole(exponent + 127.5F);
    const f32x8 f = exponent - to_real(biased - 127), ff = f * f;
    return (1 + f * 0.69314718F + ff * (0.24022651F + f * 0.05550411F + ff * 0.00961813F)) * (f32x8)(biased << 23);
}

/* Raises values from 0 to 1 to a positive power, to about 1 part in 15,000; 0 and 1 stay exact. A processor overlaps
 * the turns of two short loops far better than those of a long one. */
static void raise_all(f32x8 *values, int count, float exponent)
{
    for (int i = 0; i < count; i++)
        values[i] = logarithm(values[i]) * exponent;
    for (int i = 0; i < count; i++)
        values[i] = two_to_the(values[i]);
}
