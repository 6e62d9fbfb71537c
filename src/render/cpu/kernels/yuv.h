/* Decoding planar YUV to texels. */
#pragma once

#include "cpu/kernels/planes.h"

INLINE i16x16 to_code(u16x16 scaled, int16_t offset)
{
    return (i16x16)(scaled + (uint16_t)offset) >> 5;
}

/* Sixteen texels: in each half, the first four and then the second four. */
INLINE void to_texels(u32x8 out[2], u16x16 y, u16x16 cb, u16x16 cr, i16x16 alpha, const yuv_factors *by)
{
    u16x16 luma = mul_high(y, splat16(by->luma));
    u16x16 not_green = mul_high(cb, splat16(by->green_cb)) + mul_high(cr, splat16(by->green_cr));
    u8x32 rb = pack_bytes(to_code(luma + mul_high(cr, splat16(by->red_cr)), by->red_offset),
                          to_code(luma + mul_high(cb, splat16(by->blue_cb)), by->blue_offset));
    u8x32 ga = pack_bytes(to_code(luma - not_green, by->green_offset), alpha);
    u16x16 rg = ZIP_BYTES(rb, ga, 0), ba = ZIP_BYTES(rb, ga, 1);
    out[0] = ZIP_SHORTS(rg, ba, 0);
    out[1] = ZIP_SHORTS(rg, ba, 1);
}

typedef struct yuv_row {
    const uint8_t *luma, *alpha; /* alpha may be null */
    const uint16_t *cb, *cr;
} yuv_row;

INLINE void convert_row(texel *out, yuv_row row, yuv_factors by, int count, int depth, siting sited)
{
    for (ptrdiff_t x = 0; x < count; x += RUN, out += RUN) {
        even_odd y = load_even_odd(row.luma, x, depth);
        even_odd cb = chroma_run(row.cb, x, sited), cr = chroma_run(row.cr, x, sited);
        i16x16 even_alpha = (i16x16)splat16(255), odd_alpha = even_alpha;
        if (row.alpha) {
            even_odd alpha = load_even_odd(row.alpha, x, depth);
            even_alpha = to_code(mul_high(alpha.even, splat16(by.alpha)), 16);
            odd_alpha = to_code(mul_high(alpha.odd, splat16(by.alpha)), 16);
        }
        u32x8 even[2], odd[2];
        to_texels(even, y.even, cb.even, cr.even, even_alpha, &by);
        to_texels(odd, y.odd, cb.odd, cr.odd, odd_alpha, &by);
        UNROLLED
        for (int i = 0; i < 2; i++) {
            store_halves(out + 8 * i, out + 8 * i + 16, ZIP_WORDS(even[i], odd[i], 0));
            store_halves(out + 8 * i + 4, out + 8 * i + 20, ZIP_WORDS(even[i], odd[i], 1));
        }
    }
}

static void decode_any_yuv(const picture *from, const yuv_factors *factors, strip part)
{
    const int rows = MIN(STRIP_HEIGHT, from->height - part.y), count = ROUND_UP(part.width, RUN),
              depth = from->yuv.depth;
    const siting sited = siting_of(&from->yuv);
    _Alignas(32) uint16_t cb[STRIP_HEIGHT][CHROMA_ROOM], cr[STRIP_HEIGHT][CHROMA_ROOM];
    chroma_rows(cb, from, 1, part, depth, sited != SITING_FULL);
    chroma_rows(cr, from, 2, part, depth, sited != SITING_FULL);
    const yuv_factors by = *factors;
    for (int i = 0; i < rows; i++) {
        uint8_t spare[2][STRIP_MAX_WIDTH * 2];
        yuv_row row = {plane_row(from, 0, part.x, part.y + i, count, from->width, depth, spare[0]),
                       from->opaque ? NULL
                                    : plane_row(from, 3, part.x, part.y + i, count, from->width, depth, spare[1]),
                       cb[i] + 1, cr[i] + 1};
        convert_row(part.out + i * part.stride, row, by, count, depth, sited);
    }
}

/* A plane's rows from `y`, at column `x`. Those beyond the plane are its nearest. */
INLINE void find_rows(const uint8_t *rows[STRIP_HEIGHT], const picture *from, int plane, int x, int y, int height)
{
    UNROLLED
    for (int i = 0; i < STRIP_HEIGHT; i++)
        rows[i] = from->planes[plane] + CLAMP(y + i, 0, height - 1) * from->strides[plane] + x;
}

/* Chroma for sixteen texels in each row of a strip. `pairs` names the two samples of which each is the mean. */
INLINE void spread_chroma(u16x16 out[STRIP_HEIGHT], const uint8_t *const rows[STRIP_HEIGHT], ptrdiff_t x, u16x16 pairs,
                          int shift_y)
{
    const int far[STRIP_HEIGHT] = {0, 2, 1, 3};
    u16x16 quarters[STRIP_HEIGHT];
    UNROLLED
    for (int i = 0; i < STRIP_HEIGHT; i++)
        quarters[i] = mul_byte_pairs((u8x32)pick_bytes(load_twice(rows[i] + x), pairs), (u8x32){0} + 32);
    UNROLLED
    for (int i = 0; i < STRIP_HEIGHT; i++)
        out[i] = shift_y ? 3 * quarters[1 + i / 2] + quarters[far[i]] : 4 * quarters[i];
}

/* Most video is opaque, has 8 bits, and has its chroma on the even columns. That needs no rows in between, and gives
 * the same texels as decode_any_yuv(). */
INLINE void decode_usual_yuv(const picture *from, const yuv_factors *factors, const strip *part, int shift_y)
{
    const u16x16 order = {0, 1, 2, 3, 8, 9, 10, 11, 4, 5, 6, 7, 12, 13, 14, 15}; /* which to_texels() sorts */
    const u8x32 pairs = (u8x32)(order / 2 | (order + 1) / 2 << 8);
    const uint8_t *luma[STRIP_HEIGHT], *chroma[2][STRIP_HEIGHT];
    find_rows(luma, from, 0, part->x, part->y, from->height);
    for (int i = 0; i < 2; i++)
        find_rows(chroma[i], from, 1 + i, part->x / 2, (part->y >> shift_y) - shift_y,
                  (from->height + shift_y) >> shift_y);
    const yuv_factors by = *factors;
    const ptrdiff_t stride = part->stride, count = (part->width + 1) / 2, last = (from->width - 1 - part->x) / 2;
    texel *out = part->out;
    for (ptrdiff_t x = 0; x < count; x += 8, out += 16) {
        const u16x16 within = (u16x16)(last - x < 8 ? min8(pairs, (u8x32){0} + (uint8_t)(last - x)) : pairs);
        u16x16 cb[STRIP_HEIGHT], cr[STRIP_HEIGHT];
        spread_chroma(cb, chroma[0], x, within, shift_y);
        spread_chroma(cr, chroma[1], x, within, shift_y);
        UNROLLED
        for (int i = 0; i < STRIP_HEIGHT; i++) {
            u32x8 texels[2];
            to_texels(texels, pick_high_bytes(load_twice(luma[i] + 2 * x), order), cb[i], cr[i], (i16x16)splat16(255),
                      &by);
            store(out + i * stride, (u16x16)texels[0]);
            store(out + i * stride + 8, (u16x16)texels[1]);
        }
    }
}

static void decode_yuv(const picture *from, const yuv_factors *factors, const strip *part)
{
    if (from->yuv.depth != 8 || siting_of(&from->yuv) != SITING_LEFT || !from->opaque)
        decode_any_yuv(from, factors, *part);
    else if (from->yuv.shift_y)
        decode_usual_yuv(from, factors, part, 1);
    else
        decode_usual_yuv(from, factors, part, 0);
}
