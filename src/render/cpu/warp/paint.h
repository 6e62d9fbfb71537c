/* Defines the span_painter WARP_SPAN. */
#pragma once

#include "cpu/warp/fetch.h"

/* How much of a pixel lies between 0 and `limit` along one axis. Within 1/250 of all or nothing, it is that. */
INLINE f32x8 cover_along(f32x8 place, const f32x8 slope[2], float limit)
{
    const f32x8 pixels = 1 / square_root(slope[0] * slope[0] + slope[1] * slope[1]);
    const f32x8 cover =
        min_float(place * pixels, splat_float(0.5F)) + min_float((limit - place) * pixels, splat_float(0.5F));
    return clamp_float(cover * 1.008F - 0.004F, 0, 1);
}

INLINE f32x8 outline_cover(const warp_span *span, const places *at)
{
    const float *limit = span->brush->layout->terms.limit;
    const slopes slope = slopes_at(span->part, at);
    const f32x8 cover = cover_along(at->u, slope.u, limit[0]) * cover_along(at->v, slope.v, limit[1]);
    return (f32x8)((i32x8)cover & (at->scale < 0.5F / LEAST_DIVISOR));
}

INLINE void find_cover(const warp_span *span, const places *at, f32x8 *cover, int groups)
{
    for (int i = 0; i < groups; i++)
        cover[i] = span->needs & SPAN_OUTLINE ? outline_cover(span, &at[i]) : splat_float(1);
    if (!(span->needs & SPAN_MASK))
        return;
    uint8_t values[SPAN_MAX_WIDTH];
    mask_image_read(&span->brush->layout->mask, span->x, span->y, groups * GROUP, values);
    for (int i = 0; i < groups; i++) {
        const uint8_t *v = values + i * GROUP;
        cover[i] *= to_real((i32x8){v[0], v[1], v[2], v[3], v[4], v[5], v[6], v[7]}) / 255;
    }
}

/* The light that the zones of one direction leave. */
INLINE f32x8 ramp_along(const surface_terms *terms, f32x8 place, int first_side, i32x8 *in_zone)
{
    f32x8 ramp = splat_float(1);
    *in_zone = (i32x8){0};
    UNROLLED
    for (int side = first_side; side < first_side + 2; side++) {
        if (terms->zone_scale[side] == 0)
            continue;
        const f32x8 t = clamp_float((side % 2 ? 1 - place : place) * terms->zone_scale[side], 0, 1);
        ramp *= t * t * (3 - 2 * t);
        *in_zone |= t < 1;
    }
    return min_float(ramp, splat_float(1));
}

INLINE f32x8 ramp_at(const surface_terms *terms, const places *at, f32x8 *share)
{
    i32x8 across, down;
    const f32x8 ramp = ramp_along(terms, at->u, 0, &across) * ramp_along(terms, at->v, 2, &down);
    *share =
        select_float(across | down, (f32x8)((i32x8)splat_float(terms->single_share) & (across ^ down)), splat_float(1));
    return ramp;
}

INLINE f32x8 channel_power(i32x8 channel, float exponent)
{
    return power(to_real(channel) / OCTET_WHITE, exponent);
}

INLINE i32x8 channel_of(f32x8 value)
{
    return to_whole(value * OCTET_WHITE + 0.5F);
}

INLINE void apply_gamma(const warp_brush *brush, octet *pixels, int groups)
{
    for (int i = 0; i < groups; i++) {
        i32x8 channels[4];
        octet_split(pixels[i], channels);
        UNROLLED
        for (int c = 0; c < 3; c++)
            channels[c] = channel_of(channel_power(channels[c], 1 / brush->tone.gamma));
        pixels[i] = octet_join(channels);
    }
}

/* The whole formula, in light. */
INLINE void shade_lifted(const warp_brush *brush, const places *at, const f32x8 *cover, octet *pixels, int groups)
{
    const surface_terms terms = brush->layout->terms;
    const float gamma = brush->layout->placed.gamma, exponent = gamma / brush->tone.gamma;
    const float gain = power(splat_float(brush->tone.brightness), gamma)[0] * (1 - terms.floor);
    for (int i = 0; i < groups; i++) {
        f32x8 share, light[3];
        const f32x8 ramp = ramp_at(&terms, &at[i], &share) * gain;
        i32x8 channels[4];
        octet_split(pixels[i], channels);
        UNROLLED
        for (int c = 0; c < 3; c++)
            light[c] = min_float(channel_power(channels[c], exponent) * ramp + share * terms.floor, splat_float(1));
        UNROLLED
        for (int c = 0; c < 3; c++)
            channels[c] = channel_of(power(light[c], 1 / gamma) * cover[i]);
        channels[3] = to_whole(to_real(channels[3]) * cover[i] + 0.5F);
        pixels[i] = octet_join(channels);
    }
}

/* With no lift, the formula is a factor. */
INLINE void shade(const warp_span *span, const places *at, const f32x8 *cover, octet *pixels, int groups)
{
    const warp_brush *brush = span->brush;
    const surface_terms terms = brush->layout->terms;
    const float brightness = brush->tone.brightness, exponent = 1 / brush->layout->placed.gamma;
    const unsigned needs = span->needs;
    if (brush->tone.gamma != 1)
        apply_gamma(brush, pixels, groups);
    if (!(needs & (SPAN_OUTLINE | SPAN_MASK | SPAN_ZONE)) && brightness == 1)
        return;
    for (int i = 0; i < groups; i++) {
        f32x8 gain = cover[i] * brightness, share;
        if (needs & SPAN_ZONE)
            gain *= power(ramp_at(&terms, &at[i], &share), exponent);
        pixels[i] = octet_scale(pixels[i], to_factor(gain), to_factor(cover[i]));
    }
}

/* The dither keeps clear of 0 and 1, so that a whole code survives the rounding of the steps before it. */
INLINE u16x16 to_texels(octet pixels, u16x16 phase)
{
    const u16x16 dither = mul_high(phase, splat16(120)) + 4;
    return (pixels.red_blue + dither) >> 7 | ((pixels.green_alpha + dither) << 1 & 0xff00);
}

INLINE octet over(octet pixels, u16x16 below)
{
    const i32x8 rest = 32768 - octet_alpha_factor(pixels);
    const octet left = octet_scale(octet_of(below), rest, rest);
    return (octet){min16(pixels.red_blue + left.red_blue, splat16(OCTET_WHITE)),
                   min16(pixels.green_alpha + left.green_alpha, splat16(OCTET_WHITE))};
}

INLINE void put(const warp_span *span, const octet *pixels, bool blends)
{
    const u16x16 lanes = {0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7};
    u16x16 phase = (lanes + (uint16_t)span->x) * WARP_DITHER_X + (uint16_t)(span->y * WARP_DITHER_Y);
    texel *out = span->out;
    int left = span->count;
    for (; left >= GROUP; left -= GROUP, out += GROUP, pixels++, phase += (uint16_t)(GROUP * WARP_DITHER_X))
        store(out, to_texels(blends ? over(*pixels, load(out)) : *pixels, phase));
    if (!left)
        return;
    const bool fits = span->count - left + GROUP <= span->room;
    texel spare[GROUP] = {0};
    if (!fits)
        memcpy(spare, out, (size_t)left * sizeof *out);
    const u16x16 below = load(fits ? out : spare), made = to_texels(blends ? over(*pixels, below) : *pixels, phase);
    store_texels(out, (u32x8)SELECT((i16x16)lanes < (int16_t)left, made, below), fits ? GROUP : left);
}

void WARP_SPAN(const warp_span *span)
{
    const warp_brush *brush = span->brush;
    const int groups = (span->count + GROUP - 1) / GROUP;
    places at[SPAN_GROUPS];
    f32x8 cover[SPAN_GROUPS];
    octet pixels[SPAN_GROUPS];
    locate(span, at, groups);
    find_cover(span, at, cover, groups);
    if (span->needs & SPAN_TAPS)
        for (int i = 0; i < groups; i++)
            pixels[i] = fetch_filtered(span, &at[i], cover[i] > 0);
    else
        fetch_plain(brush, at, pixels, groups);
    if (brush->layout->terms.floor > 0)
        shade_lifted(brush, at, cover, pixels, groups);
    else
        shade(span, at, cover, pixels, groups);
    if (brush->premultiply || span->needs & (SPAN_OUTLINE | SPAN_MASK))
        put(span, pixels, true);
    else
        put(span, pixels, false);
}
