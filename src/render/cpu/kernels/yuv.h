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

INLINE void decode_yuv_as(const picture *from, const yuv_factors *factors, strip part, int depth, siting sited,
                          bool opaque)
{
    const int rows = MIN(STRIP_HEIGHT, from->height - part.y), count = ROUND_UP(part.width, RUN);
    _Alignas(32) uint16_t cb[STRIP_HEIGHT][CHROMA_ROOM], cr[STRIP_HEIGHT][CHROMA_ROOM];
    chroma_rows(cb, from, 1, part, depth, sited != SITING_FULL);
    chroma_rows(cr, from, 2, part, depth, sited != SITING_FULL);
    const yuv_factors by = *factors;
    for (int i = 0; i < rows; i++) {
        uint8_t spare[2][STRIP_MAX_WIDTH * 2];
        yuv_row row = {plane_row(from, 0, part.x, part.y + i, count, from->width, depth, spare[0]),
                       opaque ? NULL : plane_row(from, 3, part.x, part.y + i, count, from->width, depth, spare[1]),
                       cb[i] + 1, cr[i] + 1};
        convert_row(part.out + i * part.stride, row, by, count, depth, sited);
    }
}

static void decode_yuv(const picture *from, const yuv_factors *factors, const strip *part)
{
    siting sited = siting_of(&from->yuv);
    /* Most video is of the first kind, which gains from being compiled on its own. */
    if (from->yuv.depth == 8 && sited == SITING_LEFT && from->opaque)
        decode_yuv_as(from, factors, *part, 8, SITING_LEFT, true);
    else
        decode_yuv_as(from, factors, *part, from->yuv.depth, sited, from->opaque);
}
