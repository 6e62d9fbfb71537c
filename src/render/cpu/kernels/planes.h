/* Reading planar YUV, 32 samples at a time: the even ones in one vector and the odd ones in another, so that halved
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

INLINE siting siting_of(const picture_yuv *yuv)
{
    return !yuv->shift_x ? SITING_FULL : yuv->cosited_x ? SITING_LEFT : SITING_BETWEEN;
}

INLINE even_odd chroma_run(const uint16_t *row, ptrdiff_t x, siting sited)
{
    if (sited == SITING_FULL)
        return load_even_odd((const uint8_t *)row, x, 16);
    u16x16 here = load(row + x / 2), next = load(row + x / 2 + 1);
    if (sited == SITING_LEFT)
        return (even_odd){here, average(here, next)};
    return (even_odd){quarter_way(here, load(row + x / 2 - 1)), quarter_way(here, next)};
}
