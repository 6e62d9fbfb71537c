/* Compositing: the common modes onto an opaque backdrop in whole numbers, and everything else in floats. */
#pragma once

#include "cpu/kernels/common.h"
#include "cpu/kernels/modes.h"

/* The formula of composite(), multiplied out for a backdrop whose alpha is 1. */
INLINE u16x16 over(u16x16 backdrop, u16x16 source, u16x16 weight, alpha_form form, blend_mode mode)
{
    const u16x16 one = splat16(SAMPLE_ONE), alpha = form == FORM_OPAQUE ? weight : mul_round(spread(source, 3), weight);
    if (mode == BLEND_NORMAL && form != FORM_PREMULTIPLIED)
        return lerp(backdrop, source, alpha);
    u16x16 color = mul_round(source, form == FORM_PREMULTIPLIED ? weight : alpha), hidden = mul_round(backdrop, alpha);
    if (mode == BLEND_NORMAL)
        return min16(backdrop - hidden + color, one);
    color = min16(color, alpha);
    if (mode == BLEND_MULTIPLY)
        return backdrop - hidden + mul_round(backdrop, color);
    return min16(backdrop + (mode == BLEND_ADD ? min16(color, alpha - hidden) : color - mul_round(backdrop, color)),
                 one);
}

INLINE void over_row_as(sample *backdrop, blend_row source, alpha_form form, blend_mode mode, int count)
{
    for (ptrdiff_t x = 0; x < count; x += GROUP) {
        UNROLLED
        for (ptrdiff_t i = x; i < x + GROUP; i += 4)
            store(backdrop + i,
                  over(load(backdrop + i), load(source.samples + i), load(source.weights + i), form, mode));
    }
}

INLINE void over_row(sample *backdrop, blend_row source, blend_mode mode, int count)
{
    if (source.form == FORM_OPAQUE)
        over_row_as(backdrop, source, FORM_OPAQUE, mode, count);
    else if (source.form == FORM_STRAIGHT)
        over_row_as(backdrop, source, FORM_STRAIGHT, mode, count);
    else
        over_row_as(backdrop, source, FORM_PREMULTIPLIED, mode, count);
}

/* A group of samples from 0 to 1, channel by channel. */
typedef struct planes {
    f32x8 color[3], alpha;
} planes;

INLINE f32x8 to_unit(i32x8 value)
{
    return __builtin_convertvector(value, f32x8) * (1.0F / SAMPLE_ONE);
}

INLINE i32x8 from_unit(f32x8 value)
{
    return __builtin_convertvector(min_float(value, splat_float(1)) * SAMPLE_ONE + 0.5F, i32x8);
}

INLINE planes load_planes(const sample *from, bool opaque)
{
    f32x8 first = (f32x8)load(from), second = (f32x8)load(from + 4);
    i32x8 rg = (i32x8)__builtin_shufflevector(first, second, 0, 2, 8, 10, 4, 6, 12, 14);
    i32x8 ba = (i32x8)__builtin_shufflevector(first, second, 1, 3, 9, 11, 5, 7, 13, 15);
    return (planes){{to_unit(rg & 0xffff), to_unit(rg >> 16), to_unit(ba & 0xffff)},
                    opaque ? splat_float(1) : to_unit(ba >> 16)};
}

INLINE void store_planes(sample *to, planes value)
{
    i32x8 rg = from_unit(value.color[0]) | from_unit(value.color[1]) << 16;
    i32x8 ba = from_unit(value.color[2]) | from_unit(value.alpha) << 16;
    store(to, ZIP_WORDS(rg, ba, 0));
    store(to + 4, ZIP_WORDS(rg, ba, 1));
}

INLINE planes unpremultiplied(planes value)
{
    f32x8 scale = 1 / max_float(value.alpha, splat_float(TINY));
    UNROLLED
    for (int c = 0; c < 3; c++)
        value.color[c] = min_float(value.color[c] * scale, splat_float(1));
    return value;
}

/* Premultiplied colour may exceed its alpha. The normal mode adds the excess as light; the others clamp it. */
INLINE planes composite(planes backdrop, planes source, f32x8 weight, blend_row how)
{
    bool premultiplied = how.form == FORM_PREMULTIPLIED;
    if (premultiplied && how.mode != BLEND_NORMAL) {
        source = unpremultiplied(source);
        premultiplied = false;
    }
    f32x8 alpha = source.alpha * weight, kept = (1 - alpha) * backdrop.alpha;
    planes result = {.alpha = alpha + kept};
    UNROLLED
    for (int c = 0; c < 3; c++) {
        f32x8 color = blend_function(how.mode, backdrop.color[c], source.color[c]);
        if (!how.onto_opaque && how.mode != BLEND_NORMAL)
            color = source.color[c] + backdrop.alpha * (color - source.color[c]);
        result.color[c] = color * (premultiplied ? weight : alpha) + kept * backdrop.color[c];
    }
    return how.onto_opaque ? result : unpremultiplied(result);
}

INLINE void composite_row(sample *backdrop, blend_row source, blend_mode mode, int count)
{
    source.mode = mode;
    for (int x = 0; x < count; x += GROUP)
        store_planes(backdrop + x, composite(load_planes(backdrop + x, source.onto_opaque),
                                             load_planes(source.samples + x, source.form == FORM_OPAQUE),
                                             load_planes(source.weights + x, false).alpha, source));
}

static void blend(sample *backdrop, const blend_row *source, int count)
{
    const blend_mode mode = source->mode;
    if (source->onto_opaque && mode == BLEND_NORMAL)
        over_row(backdrop, *source, BLEND_NORMAL, count);
    else if (source->onto_opaque && mode == BLEND_ADD)
        over_row(backdrop, *source, BLEND_ADD, count);
    else if (source->onto_opaque && mode == BLEND_MULTIPLY)
        over_row(backdrop, *source, BLEND_MULTIPLY, count);
    else if (source->onto_opaque && mode == BLEND_SCREEN)
        over_row(backdrop, *source, BLEND_SCREEN, count);
    else if (mode == BLEND_NORMAL)
        composite_row(backdrop, *source, BLEND_NORMAL, count);
    else
        composite_row(backdrop, *source, mode, count);
}

static void mix(sample *from, const sample *to, float amount, int count)
{
    for (int x = 0; x < count; x += GROUP) {
        planes a = load_planes(from + x, false), b = load_planes(to + x, false);
        f32x8 of_a = a.alpha * (1 - amount), of_b = b.alpha * amount;
        planes mixed = {.alpha = of_a + of_b};
        UNROLLED
        for (int c = 0; c < 3; c++)
            mixed.color[c] = a.color[c] * of_a + b.color[c] * of_b;
        store_planes(from + x, unpremultiplied(mixed));
    }
}
