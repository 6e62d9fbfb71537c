/* The inner loops of the passes in plan/filters.h. Like cpu/kernels.h, they are compiled for each instruction set. */
#pragma once

#include "cpu/kernels.h"
#include "plan/filters.h"

/* One row of a pass. Its inputs are RGBA8 of the same size, and `other` may be null. */
typedef struct filter_row {
    const picture *input, *other;
    texel *out;
    int y;
} filter_row;

static inline texel *picture_row(const picture *pixels, int y)
{
    return (texel *)(pixels->planes[0] + y * pixels->strides[0]);
}

/* Premultiplied R, G, B, A from 0 to 255. */
typedef struct fine_pixel {
    float channels[4];
} fine_pixel;

/* As many as 16 bits can add up without a visible loss. */
enum { MOST_ROW_TAPS = 16 };

typedef struct row_taps {
    const void *rows[MOST_ROW_TAPS];
    float weights[MOST_ROW_TAPS];
    int count;
} row_taps;

/* How a row is resampled. Two neighbouring pixels share their taps, and the pattern repeats. */
typedef struct pair_taps {
    const int *starts;    /* for each pair of the pattern, its first pixel of the source */
    const float *weights; /* for each of its taps, four copies of the first's weight and four of the second's */
    int taps;
    int pairs;   /* in the pattern: a multiple of 4 */
    int advance; /* through the source, each time round */
} pair_taps;

/* Three rows of premultiplied red, green and blue, each plane with a pixel before it and a group after. */
typedef struct edge_rows {
    float *planes[3][3];
} edge_rows;

typedef struct filter_loops {
    void (*recolor)(const filter_row *row, const recolor_step *steps, size_t count);
    void (*remap)(const filter_row *row, const remapping *how);

    void (*split_row)(float *const planes[3], const texel *in, int count);
    void (*edges)(const filter_row *row, const edge_rows *around, const edging *how);

    /* These three fill whole groups. With `add`, the sum joins what `out` holds. */
    void (*sum_texel_rows)(fine_pixel *out, const row_taps *from, bool opaque, bool add, int count);
    void (*sum_fine_rows)(fine_pixel *out, const row_taps *from, int count);
    void (*resample_row)(fine_pixel *out, const fine_pixel *in, const pair_taps *by, int count);
    /* Likewise, but to exactly `count` straight texels. */
    void (*finish_row)(texel *out, const fine_pixel *in, const pair_taps *by, bool opaque, int count);
} filter_loops;

extern const filter_loops filter_loops_portable;
extern const filter_loops filter_loops_avx2; /* only with HAVE_AVX2_KERNELS */
