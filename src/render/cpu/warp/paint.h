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

/* Gives red, green and blue of each group, from 0 to 1 and then raised to a power. */
INLINE void read_colors(const octet *pixels, f32x8 *colors, int groups, float exponent)
{
    for (int i = 0; i < groups; i++) {
        i32x8 channels[4];
        octet_split(pixels[i], channels);
        UNROLLED
        for (int c = 0; c < 3; c++)
            colors[3 * i + c] = to_real(channels[c]) * (1.0F / OCTET_WHITE);
    }
    raise_all(colors, 3 * groups, exponent);
}

INLINE void write_colors(octet *pixels, const f32x8 *colors, int groups)
{
    for (int i = 0; i < groups; i++) {
        i32x8 channels[4];
        octet_split(pixels[i], channels);
        UNROLLED
        for (int c = 0; c < 3; c++)
            channels[c] = to_whole(colors[3 * i + c] * OCTET_WHITE + 0.5F);
        pixels[i] = octet_join(channels);
    }
}

static void apply_gamma(const warp_brush *brush, octet *pixels, int groups)
{
    f32x8 colors[3 * SPAN_GROUPS];
    read_colors(pixels, colors, groups, 1 / brush->tone.gamma);
    write_colors(pixels, colors, groups);
}

/* The whole formula, in light. */
static void apply_lift(const warp_span *span, const places *at, octet *pixels, int groups)
{
    const warp_brush *brush = span->brush;
    const surface_terms terms = brush->layout->terms;
    const float gamma = brush->layout->placed.gamma, gain = brush->bright_light * (1 - terms.floor);
    f32x8 colors[3 * SPAN_GROUPS];
    read_colors(pixels, colors, groups, gamma / brush->tone.gamma);
    for (int i = 0; i < groups; i++) {
        f32x8 share = splat_float(1);
        const f32x8 ramp = span->needs & SPAN_ZONE ? ramp_at(&terms, &at[i], &share) * gain : splat_float(gain);
        UNROLLED
        for (int c = 3 * i; c < 3 * i + 3; c++)
            colors[c] = min_float(colors[c] * ramp + share * terms.floor, splat_float(1));
    }
    raise_all(colors, 3 * groups, 1 / gamma);
    write_colors(pixels, colors, groups);
}

/* With no lift, all of the formula but the tone's gamma is a factor. */
INLINE void shade(const warp_span *span, const places *at, const f32x8 *cover, octet *pixels, int groups)
{
    const warp_brush *brush = span->brush;
    const surface_terms terms = brush->layout->terms;
    const bool lifted = terms.floor > 0, ramped = !lifted && span->needs & SPAN_ZONE;
    const float brightness = lifted ? 1 : brush->tone.brightness;
    if (lifted)
        apply_lift(span, at, pixels, groups);
    else if (brush->tone.gamma != 1)
        apply_gamma(brush, pixels, groups);
    if (ramped) {
        f32x8 gains[SPAN_GROUPS], share;
        for (int i = 0; i < groups; i++)
            gains[i] = ramp_at(&terms, &at[i], &share);
        raise_all(gains, groups, 1 / brush->layout->placed.gamma);
        for (int i = 0; i < groups; i++)
            pixels[i] = octet_scale(pixels[i], to_factor(cover[i] * brightness * gains[i]), to_factor(cover[i]));
    } else if (span->needs & (SPAN_OUTLINE | SPAN_MASK) || brightness != 1) {
        for (int i = 0; i < groups; i++)
            pixels[i] = octet_scale(pixels[i], to_factor(cover[i] * brightness), to_factor(cover[i]));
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
    for (; left >= GROUP; left -= GROUP, out += GROUP, pixels++, phase += (uint16_t)(GROUP * WARP_DITHER_X)) {
        prefetch_past(out, SPAN_MAX_WIDTH);
        store(out, to_texels(blends ? over(*pixels, load(out)) : *pixels, phase));
    }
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
    shade(span, at, cover, pixels, groups);
    if (span_blends(span))
        put(span, pixels, true);
    else
        put(span, pixels, false);
}
