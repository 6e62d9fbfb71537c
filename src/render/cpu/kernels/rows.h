/* Rows of samples, to and from bytes. */
#pragma once

#include "cpu/kernels/common.h"

static void widen(sample *out, const texel *in, int count)
{
    for (int x = 0; x < count; x += GROUP) {
        store(out + x, load_texels(in + x) >> 1);
        store(out + x + 4, load_texels(in + x + 4) >> 1);
    }
}

static void fill(sample *out, sample value, int count)
{
    u16x16 values = load_repeated(&value);
    for (int x = 0; x < count; x += GROUP) {
        store(out + x, values);
        store(out + x + 4, values);
    }
}

static void narrow(texel *out, const sample *in, bool opaque, int count)
{
    uint32_t alpha = opaque ? ALPHA_BYTES : 0;
    for (int x = 0; x < count; x += GROUP) {
        u64x4 bytes = (u64x4)pack_bytes((i16x16)mul_round(load(in + x), splat16(255)),
                                        (i16x16)mul_round(load(in + x + 4), splat16(255)));
        store_texels(out + x, (u32x8)__builtin_shufflevector(bytes, bytes, 0, 2, 1, 3) | alpha, count - x);
    }
}

static void copy_opaque(texel *out, const texel *in, int count)
{
    for (int x = 0; x < count; x += GROUP)
        store_texels(out + x, (u32x8)load(in + x) | ALPHA_BYTES, count - x);
}
