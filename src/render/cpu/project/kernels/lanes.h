/* Eight floats or whole numbers, one for each of eight rays. */
#pragma once

#include "cpu/kernels/common.h"
#include "cpu/project/parts.h"

INLINE f32x8 lanes_load(const float *from)
{
    return (f32x8)load(from);
}

INLINE i32x8 lanes_whole(f32x8 value)
{
    return __builtin_convertvector(value, i32x8);
}

INLINE f32x8 lanes_real(i32x8 value)
{
    return __builtin_convertvector(value, f32x8);
}

INLINE f32x8 lanes_abs(f32x8 value)
{
    return (f32x8)((i32x8)value & 0x7fffffff);
}

/* NaN gives `low`. */
INLINE f32x8 lanes_clamp(f32x8 value, float low, f32x8 high)
{
    return min_float(max_float(value, splat_float(low)), high);
}

/* A bit for each lane of a comparison that is true. */
INLINE unsigned lanes_bits(i32x8 mask)
{
#ifdef SIMD_AVX2
    return (unsigned)_mm256_movemask_ps((__m256)mask);
#else
    unsigned bits = 0;
    for (int i = 0; i < GROUP; i++)
        bits |= (unsigned)(mask[i] < 0) << i;
    return bits;
#endif
}

#define ALL_LANES 0xffU

INLINE f32x8 lanes_pick(i32x8 mask, f32x8 a, f32x8 b)
{
#ifdef SIMD_AVX2
    return _mm256_blendv_ps(b, a, (__m256)mask);
#else
    return select_float(mask, a, b);
#endif
}

INLINE f32x8 lanes_gather(const float *from, i32x8 at)
{
    return (f32x8){from[at[0]], from[at[1]], from[at[2]], from[at[3]],
                   from[at[4]], from[at[5]], from[at[6]], from[at[7]]};
}

/* Of three floats, or of three vectors. */
#define PLANE_AT(plane, x, y) ((plane)[0] * (x) + (plane)[1] * (y) + (plane)[2])

/* Of a value up to 1. Both of these are right to within 1/5000. */
INLINE f32x8 lanes_log2(f32x8 value)
{
    const i32x8 bits = (i32x8)max_float(value, splat_float(1e-30F));
    const f32x8 mantissa = (f32x8)((bits & 0x7fffff) | 0x3f800000), z = (mantissa - 1) / (mantissa + 1), z2 = z * z;
    return lanes_real((bits >> 23) - 127) + z * (2.88539F + z2 * (0.96068F + z2 * 0.62927F));
}

INLINE f32x8 lanes_exp2(f32x8 value)
{
    const f32x8 biased = max_float(value, splat_float(-30)) + 127;
    const i32x8 whole = lanes_whole(biased);
    const f32x8 part = biased - lanes_real(whole);
    return (f32x8)(whole << 23) * (1 + part * (0.69583F + part * (0.22607F + part * 0.07802F)));
}
