/* Decoding planar YUV, 32 texels at a time: the even ones in one vector and the odd ones in another, so that halved
 * chroma lines up with both. Samples of any depth are moved to the top of 16 bits. */
#pragma once

#include "cpu/kernels/common.h"

#define RUN 32
/* Room for a row of chroma, a sample on either side, and the rest of the last vector. */
#define CHROMA_ROOM (STRIP_MAX_WIDTH + 2 * RUN)

typedef struct even_odd {
    u16x16 even, odd;
} even_odd;

INLINE u16x16 load_samples(const uint8_t *row, ptrdiff_t x, int depth)
{
    return depth == 8 ? load_bytes(row + x) << 8 : load(row + 2 * x) << (16 - depth);
}

INLINE even_odd load_even_odd(const uint8_t *row, ptrdiff_t x, int depth)
{
    if (depth == 8)
        return (even_odd){load(row + x) << 8, load(row + x) & 0xff00};
    u16x16 a = load_samples(row, x, depth), b = load_samples(row, x + 16, depth);
    return (even_odd){__builtin_shufflevector(a, b, 0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30),
                      __builtin_shufflevector(a, b, 1, 3, 5, 7, 9, 11, 13, 15, 17, 19, 21, 23, 25, 27, 29, 31)};
}

/* Three quarters of `near` and one of `far`. */
INLINE u16x16 quarter_way(u16x16 near, u16x16 far)
{
    return average(near, average(near, far));
}

/* Lets `count` samples be read from (x, y) of a plane that is `width` wide. */
INLINE const uint8_t *plane_row(const picture *from, int plane, int x, int y, int count, int width, int depth,
                                uint8_t *spare)
{
    const int size = depth == 8 ? 1 : 2;
    return readable(from->planes[plane] + y * from->strides[plane] + x * size, count * size, (width - x) * size, spare);
}

/* One chroma plane at the height of each row of a strip. A row's second sample is that of the strip's first column,
 * and both neighbours of the strip are there, repeated at the picture's edge. */
INLINE void chroma_rows(uint16_t out[STRIP_HEIGHT][CHROMA_ROOM], const picture *from, int plane, strip part, int depth,
                        int shift_x)
{
    const int shift_y = from->yuv.shift_y;
    const int width = (from->width + shift_x) >> shift_x, height = (from->height + shift_y) >> shift_y;
    const int x = part.x >> shift_x, before = x > 0, count = (((part.width + 1) >> shift_x) + before + 16) & ~15;
    uint8_t spare[STRIP_HEIGHT][CHROMA_ROOM * 2];
    const uint8_t *in[STRIP_HEIGHT];
    UNROLLED
    for (int row = 0; row < STRIP_HEIGHT; row++) {
        int y = (part.y >> shift_y) - shift_y + row;
        in[row] = plane_row(from, plane, x - before, CLAMP(y, 0, height - 1), count, width, depth, spare[row]);
    }
    for (ptrdiff_t i = 0; i < count; i += 16) {
        u16x16 a = load_samples(in[0], i, depth), b = load_samples(in[1], i, depth);
        u16x16 c = load_samples(in[2], i, depth), d = load_samples(in[3], i, depth);
        store(out[0] + !before + i, shift_y ? quarter_way(b, a) : a);
        store(out[1] + !before + i, shift_y ? quarter_way(b, c) : b);
        store(out[2] + !before + i, shift_y ? quarter_way(c, b) : c);
        store(out[3] + !before + i, shift_y ? quarter_way(c, d) : d);
    }
    for (int row = 0; row < STRIP_HEIGHT && !before; row++)
        out[row][0] = out[row][1];
    for (int row = 0; row < STRIP_HEIGHT && width - x < count; row++)
        out[row][width - x + 1] = out[row][width - x];
}

typedef enum siting { SITING_FULL, SITING_LEFT, SITING_BETWEEN } siting;

INLINE even_odd chroma_run(const uint16_t *row, ptrdiff_t x, siting sited)
{
    if (sited == SITING_FULL)
        return load_even_odd((const uint8_t *)row, x, 16);
    u16x16 here = load(row + x / 2), next = load(row + x / 2 + 1);
    if (sited == SITING_LEFT)
        return (even_odd){here, average(here, next)};
    return (even_odd){quarter_way(here, load(row + x / 2 - 1)), quarter_way(here, next)};
}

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
    siting sited = !from->yuv.shift_x ? SITING_FULL : from->yuv.cosited_x ? SITING_LEFT : SITING_BETWEEN;
    /* Most video is of the first kind, which gains from being compiled on its own. */
    if (from->yuv.depth == 8 && sited == SITING_LEFT && from->opaque)
        decode_yuv_as(from, factors, *part, 8, SITING_LEFT, true);
    else
        decode_yuv_as(from, factors, *part, from->yuv.depth, sited, from->opaque);
}
