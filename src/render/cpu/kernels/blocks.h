/* Decoding BC1 and BC3. Palettes are made for eight blocks at once, and then texels for two: a block in each half. */
#pragma once

#include "cpu/kernels/common.h"

#define BATCH 8

/* The colour parts of a batch, with its even blocks in the low half: two RGB565 ends, and 16 two-bit indices. */
typedef struct color_blocks {
    u16x16 ends;
    u32x8 indices;
} color_blocks;

INLINE color_blocks load_color_blocks(const uint8_t *blocks, picture_format format)
{
    f32x8 a, b;
    if (format == PICTURE_BC1) {
        u64x4 first = (u64x4)load(blocks), second = (u64x4)load(blocks + 32);
        a = (f32x8)__builtin_shufflevector(first, first, 0, 2, 1, 3);
        b = (f32x8)__builtin_shufflevector(second, second, 0, 2, 1, 3);
    } else {
        a = (f32x8)ZIP_LONGS(load(blocks), load(blocks + 32), 1);
        b = (f32x8)ZIP_LONGS(load(blocks + 64), load(blocks + 96), 1);
    }
    return (color_blocks){(u16x16)__builtin_shufflevector(a, b, 0, 2, 8, 10, 4, 6, 12, 14),
                          (u32x8)__builtin_shufflevector(a, b, 1, 3, 9, 11, 5, 7, 13, 15)};
}

INLINE u16x16 swap_neighbours(u16x16 v)
{
    return __builtin_shufflevector(v, v, 1, 0, 3, 2, 5, 4, 7, 6, 9, 8, 11, 10, 13, 12, 15, 14);
}

/* One channel of the two colours that follow the ends: thirds of the way, or else the middle and black. */
INLINE u16x16 between(u16x16 ends, u16x16 thirds)
{
    u16x16 factors = SELECT(thirds, splat16(65536 / 3 + 1), (u16x16)((u32x8){0} + 65536 / 2));
    return mul_high(ends + swap_neighbours(ends) + (ends & thirds), factors);
}

/* The four colours of each block, with no alpha, for each two neighbours of the batch. */
INLINE void make_palettes(u16x16 ends, picture_format format, u32x8 palettes[BATCH / 2])
{
    /* These round five and six bits to eight just as FFmpeg does. */
    u16x16 channels[3] = {((ends >> 11) * 526 + 32) >> 6, ((ends >> 5 & 63) * 259 + 32) >> 6,
                          ((ends & 31) * 526 + 32) >> 6};

    u16x16 thirds = splat16(0xffff);
    if (format == PICTURE_BC1)
        thirds = (u16x16)((i32x8)((u32x8)ends & 0xffff) > (i32x8)((u32x8)ends >> 16));
    u16x16 others[3] = {between(channels[0], thirds), between(channels[1], thirds), between(channels[2], thirds)};

    u16x16 ends_rg = channels[0] | channels[1] << 8, others_rg = others[0] | others[1] << 8;
    u32x8 low_ends = ZIP_SHORTS(ends_rg, channels[2], 0), low_others = ZIP_SHORTS(others_rg, others[2], 0);
    u32x8 high_ends = ZIP_SHORTS(ends_rg, channels[2], 1), high_others = ZIP_SHORTS(others_rg, others[2], 1);
    palettes[0] = ZIP_LONGS(low_ends, low_others, 0);
    palettes[1] = ZIP_LONGS(low_ends, low_others, 1);
    palettes[2] = ZIP_LONGS(high_ends, high_others, 0);
    palettes[3] = ZIP_LONGS(high_ends, high_others, 1);
}

/* The eight alphas of each of two BC3 blocks: sevenths of the way between the ends, or fifths and then 0 and 255. */
INLINE u16x16 alpha_palette(u16x16 blocks)
{
    u16x16 ends = pick_bytes(blocks, splat16(SHORT(0))), first = ends & 255, second = ends >> 8;
    const u16x16 sevenths = {0, 7, 1, 2, 3, 4, 5, 6, 0, 7, 1, 2, 3, 4, 5, 6};
    const u16x16 first_fifths = {5, 0, 4, 3, 2, 1, 0, 0, 5, 0, 4, 3, 2, 1, 0, 0};
    const u16x16 second_fifths = {0, 5, 1, 2, 3, 4, 0, 0, 0, 5, 1, 2, 3, 4, 0, 0};
    u16x16 eight = mul_high(first * (7 - sevenths) + second * sevenths, splat16(65536 / 7 + 1));
    u16x16 six = mul_high(first * first_fifths + second * second_fifths, splat16(65536 / 5 + 1));
    six |= (u16x16){0, 0, 0, 0, 0, 0, 0, 255, 0, 0, 0, 0, 0, 0, 0, 255};
    return SELECT((i16x16)first > (i16x16)second, eight, six);
}

/* A row of the alphas of two BC3 blocks, in all four bytes of each texel. */
INLINE u32x8 alpha_row(u16x16 blocks, u16x16 palette, int row)
{
    const int bit = 16 + 12 * row;
    u32x8 bits = (u32x8)pick_bytes(blocks, splat16(TWICE(bit / 8) + 0x0100));
    u32x8 offsets = bits >> ((u32x8){0, 3, 6, 9, 0, 3, 6, 9} + bit % 8) << 1 & 14;
    const u32x8 low_byte = {0, 0x04040404, 0x08080808, 0x0c0c0c0c, 0, 0x04040404, 0x08080808, 0x0c0c0c0c};
    return (u32x8)pick_bytes(palette, pick_bytes((u16x16)offsets, (u16x16)low_byte));
}

/* What a palette of Co, Cg and their scale adds to and takes from luma, to make R, G and B. */
typedef struct chroma_palette {
    u32x8 more, less;
} chroma_palette;

INLINE u32x8 positive_parts(i32x8 red, i32x8 green, i32x8 blue)
{
    const i32x8 zero = {0};
    return (u32x8)(max32(red, zero) | max32(green, zero) << 8 | min32(max32(blue, zero), zero + 255) << 16);
}

INLINE chroma_palette make_chroma_palette(u32x8 palette)
{
    i32x8 colors = (i32x8)palette;
    f32x8 scale = __builtin_convertvector((colors >> 19) + 1, f32x8);
    i32x8 co = __builtin_convertvector(__builtin_convertvector((colors & 255) - 128, f32x8) / scale, i32x8);
    i32x8 cg = __builtin_convertvector(__builtin_convertvector((colors >> 8 & 255) - 128, f32x8) / scale, i32x8);
    return (chroma_palette){positive_parts(co - cg, cg, -co - cg), positive_parts(cg - co, -cg, co + cg)};
}

INLINE void decode_pair(const uint8_t *pair, picture_format format, u32x8 palette, u32x8 indices, texel *out,
                        ptrdiff_t stride)
{
    u16x16 blocks = format == PICTURE_BC1 ? splat16(0) : load(pair), alphas = alpha_palette(blocks);
    chroma_palette chroma = format == PICTURE_BC3_YCOCG ? make_chroma_palette(palette) : (chroma_palette){0};
    UNROLLED
    for (int row = 0; row < STRIP_HEIGHT; row++) {
        u32x8 picks = indices >> ((u32x8){0, 2, 4, 6, 0, 2, 4, 6} + 8 * row), texels = pick_words(palette, picks);
        if (format == PICTURE_BC3)
            texels |= alpha_row(blocks, alphas, row) & ALPHA_BYTES;
        if (format == PICTURE_BC3_YCOCG)
            texels = (u32x8)subtract_clamped(
                add_clamped((u8x32)alpha_row(blocks, alphas, row), (u8x32)pick_words(chroma.more, picks)),
                (u8x32)pick_words(chroma.less, picks));
        store(out + row * stride, (u16x16)texels);
    }
}

INLINE void decode_blocks_as(const picture *from, strip part, picture_format format)
{
    const int size = format == PICTURE_BC1 ? 8 : 16, count = (part.width + 3) / 4;
    uint8_t spare[STRIP_MAX_WIDTH / 4 * 16];
    const uint8_t *blocks = readable(from->planes[0] + part.y / 4 * from->strides[0] + part.x / 4 * size,
                                     ROUND_UP(count, BATCH) * size, (from->width - part.x + 3) / 4 * size, spare);
    for (int done = 0; done < count; done += BATCH, blocks += BATCH * size, part.out += BATCH * 4) {
        color_blocks colors = load_color_blocks(blocks, format);
        u32x8 palettes[BATCH / 2];
        make_palettes(colors.ends, format, palettes);
        UNROLLED
        for (int pair = 0; pair < BATCH / 2; pair++)
            decode_pair(blocks + pair * 2 * size, format, palettes[pair], pick_words(colors.indices, (u32x8){0} + pair),
                        part.out + pair * 8, part.stride);
    }
}

static void decode_blocks(const picture *from, const strip *part)
{
    if (from->format == PICTURE_BC1)
        decode_blocks_as(from, *part, PICTURE_BC1);
    else if (from->format == PICTURE_BC3)
        decode_blocks_as(from, *part, PICTURE_BC3);
    else
        decode_blocks_as(from, *part, PICTURE_BC3_YCOCG);
}
