/* Reading pictures through a patch's map: all that a frame costs while nothing moves. */
#pragma once

#include "cpu/project/kernels/lanes.h"

INLINE u16x16 mix_pairs(u16x16 pairs, u16x16 right)
{
    const u16x16 left_bytes = {TEXEL_TWICE(0), TEXEL_TWICE(2), TEXEL_TWICE(0), TEXEL_TWICE(2)};
    return mul_high(pick_bytes(pairs, left_bytes), 32768 - right) +
           mul_high(pick_bytes(pairs, left_bytes + TWICE(4)), right);
}

/* Pixels 0, 1, 4 and 5 of a group, or in its second half 2, 3, 6 and 7, as 128 times a code. */
INLINE u16x16 read_half(const taps *group, const slot *slots, ptrdiff_t half, u16x16 *gains)
{
    const texel *above[4], *below[4];
    UNROLLED
    for (ptrdiff_t i = 0; i < 4; i++) {
        const slot *from = &slots[group->weights[4 * half + i].slot];
        const uint32_t at = group->texels[2 * half + i % 2 + i / 2 * 4];
        above[i] = from->above + at;
        below[i] = from->below + at;
    }
    const u16x16 weights = load(group->weights + 4 * half), right = spread(weights, 0);
    const u16x16 mixed =
        lerp(mix_pairs(load_quarters(above[0], above[1], above[2], above[3]), right),
             mix_pairs(load_quarters(below[0], below[1], below[2], below[3]), right), spread(weights, 1));
    *gains = spread(weights, 2);
    return mul_high(mixed + mixed, *gains);
}

#define DITHER_PIXEL(rank) 4 + 8 * (rank), 4 + 8 * (rank), 4 + 8 * (rank), 4 + 8 * (rank)
#define DITHER_HALF(a, b)                                                  \
    {                                                                      \
        DITHER_PIXEL(a), DITHER_PIXEL(b), DITHER_PIXEL(a), DITHER_PIXEL(b) \
    }

/* A dimmed pixel is dithered, so that a ramp has no bands. Any other is rounded. */
INLINE i16x16 draw_half(const taps *group, const slot *slots, int half, int row)
{
    static const u16x16 bayer[4][2] = {{DITHER_HALF(0, 8), DITHER_HALF(2, 10)},
                                       {DITHER_HALF(12, 4), DITHER_HALF(14, 6)},
                                       {DITHER_HALF(3, 11), DITHER_HALF(1, 9)},
                                       {DITHER_HALF(15, 7), DITHER_HALF(13, 5)}};
    u16x16 gains;
    const u16x16 value = read_half(group, slots, half, &gains);
    return (i16x16)((value + SELECT(gains == GAIN_FULL, splat16(64), bayer[row % 4][half])) >> 7);
}

static void draw_edge(texel *out, const taps *group, const slot *slots)
{
    u16x16 gains;
    const u16x16 sums = read_half(group, slots, 0, &gains) + read_half(group, slots, 1, &gains);
    for (int i = 0; i < 4; i++)
        out->channels[i] = (uint8_t)((sums[i] + sums[4 + i] + sums[8 + i] + sums[12 + i] + 512) >> 10);
}

static void straighten(texel *row, int count)
{
    for (uint8_t *pixel = (uint8_t *)row; count--; pixel += 4)
        for (int i = 0, alpha = pixel[3]; alpha && alpha < 255 && i < 3; i++)
            pixel[i] = (uint8_t)MIN((pixel[i] * 255 + alpha / 2) / alpha, 255);
}

static void draw_patch(texel *out, ptrdiff_t stride, const patch_map *map, const slot *slots, int width, int height,
                       bool light)
{
    const uint32_t alpha = light ? ALPHA_BYTES : 0;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x += GROUP) {
            const taps *group = &map->groups[y][x / GROUP];
            const u32x8 texels = (u32x8)pack_bytes(draw_half(group, slots, 0, y), draw_half(group, slots, 1, y));
            store_texels(out + y * stride + x, texels | alpha, width - x);
        }
    for (int i = 0; i < map->edge_count; i++) {
        texel *pixel = out + map->edge_places[i][1] * stride + map->edge_places[i][0];
        draw_edge(pixel, &map->edges[i], slots);
        pixel->channels[3] |= (uint8_t)(alpha >> 24);
    }
    for (int y = 0; !light && y < height; y++)
        straighten(out + y * stride, width);
}

INLINE u32x8 mean_of_four(u32x8 a, u32x8 b, u32x8 c, u32x8 d, uint32_t rounding)
{
    const uint32_t even = 0x00ff00ff, both = rounding * 0x00010001;
    const u32x8 low = (a & even) + (b & even) + (c & even) + (d & even) + both;
    const u32x8 high = (a >> 8 & even) + (b >> 8 & even) + (c >> 8 & even) + (d >> 8 & even) + both;
    return (low >> 2 & even) | (high >> 2 & even) << 8;
}

/* Sixteen texels of a row, of which the last stands for all that lie past its end. */
INLINE void load_sixteen(const texel *row, int left, u32x8 both[2])
{
    texel spare[2 * GROUP];
    if (left < 2 * GROUP) {
        for (int i = 0; i < 2 * GROUP; i++)
            spare[i] = row[MIN(i, left - 1)];
        row = spare;
    }
    both[0] = (u32x8)load(row);
    both[1] = (u32x8)load(row + GROUP);
}

#define EVEN_OF(both) __builtin_shufflevector((both)[0], (both)[1], 0, 2, 4, 6, 8, 10, 12, 14)
#define ODD_OF(both) __builtin_shufflevector((both)[0], (both)[1], 1, 3, 5, 7, 9, 11, 13, 15)

static void halve_row(texel *out, const texel *above, const texel *below, int width, bool across, uint32_t rounding)
{
    for (int x = 0; x < width; x += 2 * GROUP) {
        u32x8 a[2], b[2];
        load_sixteen(above + x, width - x, a);
        load_sixteen(below + x, width - x, b);
        if (across)
            store_texels(out + x / 2, mean_of_four(EVEN_OF(a), ODD_OF(a), EVEN_OF(b), ODD_OF(b), rounding),
                         (width - x + 1) / 2);
        for (int i = 0; !across && i < 2 && x + i * GROUP < width; i++)
            store_texels(out + x + i * GROUP, mean_of_four(a[i], a[i], b[i], b[i], rounding), width - x - i * GROUP);
    }
}
