/* Compositing: the normal mode onto an opaque backdrop in whole numbers, and everything else in floats. */
#pragma once

#include "cpu/kernels/common.h"
#include "cpu/kernels/modes.h"

INLINE u16x16 over(u16x16 backdrop, u16x16 source, u16x16 weight, alpha_form form)
{
    u16x16 alpha = form == FORM_OPAQUE ? weight : mul_round(spread(source, 3), weight);
    if (form != FORM_PREMULTIPLIED)
        return lerp(backdrop, source, alpha);
    return min16(backdrop - mul_round(backdrop, alpha) + mul_round(source, weight), splat16(SAMPLE_ONE));
}

INLINE void over_row(sample *backdrop, blend_row source, alpha_form form, int count)
{
    for (ptrdiff_t x = 0; x < count; x += GROUP) {
        UNROLLED
        for (ptrdiff_t i = x; i < x + GROUP; i += 4)
            store(backdrop + i, over(load(backdrop + i), load(source.samples + i), load(source.weights + i), form));
    }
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
        if (!how.onto_opaque)
            color = source.color[c] + backdrop.alpha * (color - source.color[c]);
        result.color[c] = color * (premultiplied ? weight : alpha) + kept * backdrop.color[c];
    }
    return how.onto_opaque ? result : unpremultiplied(result);
}

static void composite_row(sample *backdrop, blend_row source, int count)
{
    for (int x = 0; x < count; x += GROUP)
        store_planes(backdrop + x, composite(load_planes(backdrop + x, source.onto_opaque),
                                             load_planes(source.samples + x, source.form == FORM_OPAQUE),
                                             load_planes(source.weights + x, false).alpha, source));
}

static void blend(sample *backdrop, const blend_row *source, int count)
{
    if (source->mode != BLEND_NORMAL || !source->onto_opaque)
        composite_row(backdrop, *source, count);
    else if (source->form == FORM_OPAQUE)
        over_row(backdrop, *source, FORM_OPAQUE, count);
    else if (source->form == FORM_STRAIGHT)
        over_row(backdrop, *source, FORM_STRAIGHT, count);
    else
        over_row(backdrop, *source, FORM_PREMULTIPLIED, count);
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
