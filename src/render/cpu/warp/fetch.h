/* Where a span's pixels lie on their surface, and what the source has there. */
#pragma once

#include "cpu/warp/octet.h"
#include "cpu/warp/span.h"

#define SPAN_GROUPS (SPAN_MAX_WIDTH / GROUP)
#define LEAST_DIVISOR 1e-6F

typedef struct places {
    f32x8 u, v, scale; /* `scale` is 1 over the map's third number */
} places;

/* How u and v change from pixel to pixel. */
typedef struct slopes {
    f32x8 u[2], v[2];
} slopes;

/* The top left of the four texels for each pixel, and the factors of the others. */
typedef struct footing {
    union {
        i32x8 all;
        int32_t each[GROUP];
    } index;
    u16x16 right, below;
} footing;

/* A brush's source, in the form that loops keep in registers. */
typedef struct texture {
    const texel *above, *below;
    int32_t stride, last_top;
    float last[2], rounding;
    int32_t kept_bits;
} texture;

INLINE texture texture_of(const warp_brush *brush)
{
    const picture *source = brush->source;
    const int32_t stride = (int32_t)(source->strides[0] / (ptrdiff_t)sizeof(texel));
    const texel *texels = (const texel *)source->planes[0];
    const bool exact = brush->layout->placed.exact;
    return (texture){texels,
                     texels + (source->height > 1 ? stride : 0),
                     stride,
                     MAX(source->height - 2, 0),
                     {(float)(source->width - 1) * 32768, (float)(source->height - 1) * 32768},
                     exact ? 16384 : 0.5F,
                     exact ? ~32767 : ~0};
}

INLINE void locate(const warp_span *span, places *found, int groups)
{
    const float(*map)[3] = span->part->map, y = (float)span->y + 0.5F;
    const float u = map[0][1] * y + map[0][2], v = map[1][1] * y + map[1][2], w = map[2][1] * y + map[2][2];
    const float du = map[0][0], dv = map[1][0], dw = map[2][0];
    f32x8 x = (f32x8){0.5F, 1.5F, 2.5F, 3.5F, 4.5F, 5.5F, 6.5F, 7.5F} + (float)span->x;
    for (int i = 0; i < groups; i++, x += GROUP) {
        const f32x8 scale = 1 / max_float(x * dw + w, splat_float(LEAST_DIVISOR));
        found[i] = (places){(x * du + u) * scale, (x * dv + v) * scale, scale};
    }
}

INLINE slopes slopes_at(const facet *part, const places *at)
{
    slopes made;
    UNROLLED
    for (int i = 0; i < 2; i++) {
        made.u[i] = (part->map[0][i] - at->u * part->map[2][i]) * at->scale;
        made.v[i] = (part->map[1][i] - at->v * part->map[2][i]) * at->scale;
    }
    return made;
}

INLINE i32x8 fixed_place(const warp_brush *brush, const texture *from, f32x8 place, int axis)
{
    const f32x8 scaled = place * (brush->extent[axis] * 32768) + (brush->origin[axis] * 32768 + from->rounding);
    return to_whole(clamp_float(scaled, 0, from->last[axis])) & from->kept_bits;
}

INLINE footing footing_at(const warp_brush *brush, const texture *from, f32x8 u, f32x8 v)
{
    const i32x8 x = fixed_place(brush, from, u, 0), y = fixed_place(brush, from, v, 1);
    const i32x8 top = min32(y >> 15, (i32x8){0} + from->last_top);
    return (footing){{top * from->stride + (x >> 15)}, factors_twice(x & 32767), factors_twice(y - (top << 15))};
}

INLINE octet read_texels(u32x8 texels, bool premultiply)
{
    const octet pixels = octet_of((u16x16)texels);
    return premultiply ? octet_scale(pixels, octet_alpha_factor(pixels), (i32x8){0} + 32768) : pixels;
}

INLINE octet fetch_row(const texel *row, const footing *at, bool premultiply)
{
    const int32_t *index = at->index.each;
    const f32x8 a = (f32x8)load_quarters(row + index[0], row + index[1], row + index[4], row + index[5]);
    const f32x8 b = (f32x8)load_quarters(row + index[2], row + index[3], row + index[6], row + index[7]);
    return octet_mix(read_texels((u32x8)__builtin_shufflevector(a, b, 0, 2, 8, 10, 4, 6, 12, 14), premultiply),
                     read_texels((u32x8)__builtin_shufflevector(a, b, 1, 3, 9, 11, 5, 7, 13, 15), premultiply),
                     at->right);
}

INLINE octet fetch(const texture *from, const footing *at, bool premultiply)
{
    return octet_mix(fetch_row(from->above, at, premultiply), fetch_row(from->below, at, premultiply), at->below);
}

/* The place need not exist. */
INLINE void prefetch_past(const texel *start, ptrdiff_t texels)
{
    /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
    __builtin_prefetch((const void *)((uintptr_t)start + (uintptr_t)texels * sizeof *start));
}

/* The footings go through memory, since an index is quicker to load than to extract. */
INLINE void fetch_plain(const warp_brush *given, const places *at, octet *pixels, int groups)
{
    const warp_brush brush = *given;
    texture from = texture_of(&brush);
    __asm__("" : "+r"(from.below)); /* keeps GCC from adding the stride again for every pixel */
    footing footings[SPAN_GROUPS];
    for (int i = 0; i < groups; i++)
        footings[i] = footing_at(&brush, &from, at[i].u, at[i].v);
    const ptrdiff_t length = footings[groups - 1].index.each[GROUP - 1] - footings[0].index.each[0];
    for (int i = 0; i < groups; i++) {
        prefetch_past(from.below, footings[i].index.each[GROUP - 1] + length); /* for the next block */
        pixels[i] = brush.premultiply ? fetch(&from, &footings[i], true) : fetch(&from, &footings[i], false);
    }
}

/* The taps along one axis of the pass. */
typedef struct tap_line {
    f32x8 count, first, step; /* in pixels from the centre */
    int most;
} tap_line;

INLINE tap_line tap_line_of(const warp_brush *brush, const slopes *slope, int axis, i32x8 seen)
{
    const f32x8 across = slope->u[axis] * brush->extent[0], down = slope->v[axis] * brush->extent[1];
    const f32x8 shrink = clamp_float(square_root(across * across + down * down), 0, WARP_MOST_TAPS);
    const i32x8 count = SELECT(seen & (shrink > 2.01F), to_whole(shrink + 0.95F), (i32x8){0} + 1);
    const f32x8 step = clamp_float((shrink - 2) * 4, 0, 1) / to_real(count);
    tap_line made = {to_real(count), step * to_real(1 - count) / 2, step, 1};
    for (int i = 0; i < GROUP; i++)
        made.most = MAX(made.most, count[i]);
    return made;
}

/* The mean over each pixel that is `seen`. */
INLINE octet fetch_filtered(const warp_span *span, const places *at, i32x8 seen)
{
    const warp_brush *brush = span->brush;
    const texture from = texture_of(brush);
    const slopes slope = slopes_at(span->part, at);
    const tap_line across = tap_line_of(brush, &slope, 0, seen), down = tap_line_of(brush, &slope, 1, seen);
    i32x8 sums[4] = {0};
    for (int j = 0; j < down.most; j++) {
        const f32x8 y = down.first + down.step * (float)j, u = at->u + slope.u[1] * y, v = at->v + slope.v[1] * y;
        footing footings[WARP_MOST_TAPS];
        for (int i = 0; i < across.most; i++) {
            const f32x8 x = across.first + across.step * (float)i;
            footings[i] = footing_at(brush, &from, u + slope.u[0] * x, v + slope.v[0] * x);
        }
        for (int i = 0; i < across.most; i++) {
            const i32x8 counts = (across.count > (float)i) & (down.count > (float)j);
            i32x8 channels[4];
            octet_split(brush->premultiply ? fetch(&from, &footings[i], true) : fetch(&from, &footings[i], false),
                        channels);
            UNROLLED
            for (int c = 0; c < 4; c++)
                sums[c] += channels[c] & counts;
        }
    }
    const f32x8 share = 1 / (across.count * down.count);
    UNROLLED
    for (int c = 0; c < 4; c++)
        sums[c] = to_whole(to_real(sums[c]) * share + 0.5F);
    return octet_join(sums);
}
