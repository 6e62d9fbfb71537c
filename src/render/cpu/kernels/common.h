/* Arithmetic that several kernels share. A vector holds four pixels of four 16-bit channels. */
#pragma once

#include "cpu/kernels/simd.h"

/* Patterns for pick_bytes(): 16 bits made of one byte twice, which takes 255 to 65535, or of a whole short. */
#define TWICE(byte) ((byte)*0x0101)
#define SHORT(index) ((index)*0x0202 + 0x0100)
#define TEXEL_TWICE(index) TWICE(4 * (index)), TWICE(4 * (index) + 1), TWICE(4 * (index) + 2), TWICE(4 * (index) + 3)

#define ALPHA_BYTES 0xff000000U

/* Channel `channel` of each pixel, in all four of its channels. */
INLINE u16x16 spread(u16x16 pixels, int channel)
{
    const uint16_t a = SHORT(channel), b = SHORT(channel + 4);
    return pick_bytes(pixels, (u16x16){a, a, a, a, b, b, b, b, a, a, a, a, b, b, b, b});
}

/* Four texels, from 0 to 65535. */
INLINE u16x16 load_texels(const texel *from)
{
    return pick_bytes(load_twice(from), (u16x16){TEXEL_TWICE(0), TEXEL_TWICE(1), TEXEL_TWICE(2), TEXEL_TWICE(3)});
}

/* The first `count` of a group. */
INLINE void store_texels(texel *out, u32x8 texels, int count)
{
    if (count >= GROUP) {
        store(out, (u16x16)texels);
        return;
    }
    texel some[GROUP];
    store(some, (u16x16)texels);
    memcpy(out, some, (size_t)count * sizeof *out);
}

/* Texels from 0 to 65535, as parts of `weights`. */
INLINE u16x16 weigh(u16x16 texels, u16x16 weights, bool premultiply)
{
    if (premultiply) {
        weights = mul_high(spread(texels, 3), weights);
        texels |= (u16x16)((u64x4){0} + (UINT64_C(0xffff) << 48));
    }
    return mul_high(texels, weights);
}

INLINE u16x16 lerp(u16x16 from, u16x16 to, u16x16 amount)
{
    return from + mul_round(to - from, amount);
}

/* A pointer through which `wanted` bytes can be read, of which the first `left` are the rest of a picture's row. */
INLINE const uint8_t *readable(const uint8_t *from, int wanted, int left, uint8_t *spare)
{
    if (wanted <= left + PICTURE_PADDING)
        return from;
    memcpy(spare, from, (size_t)left);
    memset(spare + left, 0, (size_t)(wanted - left));
    return spare;
}
