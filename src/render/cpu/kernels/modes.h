/* The blend functions of W3C Compositing and Blending Level 1, for a backdrop `b` and a source `s`. */
#pragma once

#include "cpu/kernels/simd.h"

/* What stands in for a divisor of zero. */
#define TINY 1e-9F

INLINE f32x8 screen(f32x8 b, f32x8 s)
{
    return b + s - b * s;
}

INLINE f32x8 hard_light(f32x8 b, f32x8 s)
{
    return select_float(s <= 0.5F, b * (s + s), screen(b, s + s - 1));
}

INLINE f32x8 soft_light(f32x8 b, f32x8 s)
{
    f32x8 lifted = select_float(b <= 0.25F, ((16 * b - 12) * b + 4) * b, square_root(b));
    return b + (s + s - 1) * select_float(s <= 0.5F, b * (1 - b), lifted - b);
}

/* The least backdrop that is not black would go to white, so one that only rounding has lifted counts as black. */
INLINE f32x8 color_dodge(f32x8 b, f32x8 s)
{
    f32x8 dodged = min_float(b / max_float(1 - s, splat_float(TINY)), splat_float(1));
    return select_float(b < 16.0F / SAMPLE_ONE, splat_float(0), dodged);
}

INLINE f32x8 blend_function(blend_mode mode, f32x8 b, f32x8 s)
{
    switch (mode) {
    case BLEND_ADD:
        return min_float(b + s, splat_float(1));
    case BLEND_MULTIPLY:
        return b * s;
    case BLEND_SCREEN:
        return screen(b, s);
    case BLEND_OVERLAY:
        return hard_light(s, b);
    case BLEND_SOFT_LIGHT:
        return soft_light(b, s);
    case BLEND_HARD_LIGHT:
        return hard_light(b, s);
    case BLEND_COLOR_DODGE:
        return color_dodge(b, s);
    case BLEND_COLOR_BURN:
        return 1 - color_dodge(1 - b, 1 - s);
    case BLEND_DARKEN:
        return min_float(b, s);
    case BLEND_LIGHTEN:
        return max_float(b, s);
    case BLEND_DIFFERENCE:
        return max_float(b - s, s - b);
    case BLEND_EXCLUSION:
        return b + s - 2 * b * s;
    default:
        return s;
    }
}
