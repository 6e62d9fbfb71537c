/* The inner loops. They are written once, in kernels/, and compiled for each instruction set, with the same results. */
#pragma once

#include "plan/plan.h"

/* Four bytes R, G, B, A: a pixel of a source or of a result. */
typedef struct texel {
    uint8_t channels[4];
} texel;

/* R, G, B, A from 0 to SAMPLE_ONE: a pixel while it is worked on. */
typedef struct sample {
    uint16_t channels[4];
} sample;

#define SAMPLE_ONE 32767

/* What the fourth channel of a texel or a sample means. When opaque it may hold anything, and stands for 1. */
typedef enum alpha_form { FORM_OPAQUE, FORM_STRAIGHT, FORM_PREMULTIPLIED } alpha_form;

/* Unless it says otherwise, a kernel's `count` is a multiple of this. */
#define GROUP 8

/* Sources are decoded in strips, each as high as a row of blocks. */
#define STRIP_HEIGHT 4
#define STRIP_MAX_WIDTH 1024
#define STRIP_SLACK 32

#define ROUND_DOWN(value, unit) ((value) / (unit) * (unit))
#define ROUND_UP(value, unit) ROUND_DOWN((value) + (unit)-1, unit)

/* Part of a picture to decode, and where to. `x` and `y` are multiples of 4, and `width` is any number that stays in
 * the picture. Up to STRIP_SLACK texels after each row, and any rows below the picture, may be filled with anything. */
typedef struct strip {
    int x, y, width;
    texel *out;
    ptrdiff_t stride; /* in texels */
} strip;

/* Y, Cb and Cr, moved to the top of 16 bits, times these, over 65536, plus an offset, give 32 times a code. */
typedef struct yuv_factors {
    uint16_t luma, red_cr, green_cb, green_cr, blue_cb, alpha;
    int16_t red_offset, green_offset, blue_offset;
} yuv_factors;

#define POSITION_BITS 20
/* The most samples that are taken along a line at once. */
#define LINE_MAX_WIDTH 256

/* A place among texels, in fixed point, where whole numbers are their centres. */
typedef struct position {
    int32_t x, y;
} position;

/* Decoded texels to sample. One more row, and four more texels after each row, can be read. */
typedef struct window {
    const texel *texels;
    int stride;       /* in texels */
    position last;    /* places are clamped between 0 and this */
    bool premultiply; /* before filtering */
} window;

/* Two neighbouring rows of a window. */
typedef struct row_pair {
    const texel *above, *below;
    uint16_t below_weight; /* up to SAMPLE_ONE */
    bool premultiply;
} row_pair;

/* How four neighbouring pixels sample any row of a window. Only the kernels read it. */
typedef struct column_taps {
    _Alignas(32) uint8_t left_bytes[32];
    uint16_t right_weights[16];
    int32_t starts[2];
} column_taps;

/* Samples to blend onto a row of straight or opaque ones. Where a weight is 0 the sample may be anything. */
typedef struct blend_row {
    const sample *samples;
    const sample *weights; /* opacity times coverage, the same in all four channels */
    alpha_form form;
    blend_mode mode;
    bool onto_opaque;
} blend_row;

/* Texel i of a shrunken row is the sum of `taps` columns from `starts[i]`, each times a weight. The weights of each
 * two texels alternate. Both lists go on to the end of a group. */
typedef struct shrink_columns {
    const int32_t *starts;
    const float *weights;
    int taps;
} shrink_columns;

/* The weight of a whole row in sum_rows(), which then adds this much for a code of 255. */
#define ROW_WEIGHT 16384

typedef struct kernels {
    const char *name;

    void (*decode_blocks)(const picture *from, const strip *part);
    void (*decode_yuv)(const picture *from, const yuv_factors *factors, const strip *part);

    /* Sampling, for a copy, for a map that keeps the axes, and for any other. A step is at most 2 texels. */
    void (*widen)(sample *out, const texel *in, int count);
    void (*plan_columns)(column_taps *taps, const window *from, int32_t x, int32_t step, int count);
    void (*sample_columns)(sample *out, const row_pair *from, const column_taps *taps, int count);
    void (*sample_line)(sample *out, const window *from, position start, position step, int count);

    void (*fill)(sample *out, sample value, int count);
    void (*blend)(sample *backdrop, const blend_row *source, int count);
    /* Sampling and blend() in one, for the commonest layer: opaque texels, normal mode, opaque backdrop. */
    void (*fade_columns)(sample *backdrop, const sample *weights, const row_pair *from, const column_taps *taps,
                         int count);
    void (*fade_line)(sample *backdrop, const sample *weights, const window *from, position start, position step,
                      int count);
    /* Moves straight samples `amount` of the way to others, in premultiplied colour. */
    void (*mix)(sample *from, const sample *to, float amount, int count);

    /* These two write exactly `count` texels, which may be any number. They read whole groups. */
    void (*narrow)(texel *out, const sample *in, bool opaque, int count);
    void (*copy_opaque)(texel *out, const texel *in, int count);

    /* Adds the weighted rows of a strip to four sums for each column. */
    void (*sum_rows)(int32_t *sums, const texel *rows, ptrdiff_t stride, const uint16_t weights[STRIP_HEIGHT],
                     bool premultiply, int count);
    /* Writes any `count` of texels: sums of sums, times `scale`. */
    void (*sum_columns)(texel *out, const int32_t *sums, const shrink_columns *columns, float scale, int count);
} kernels;

extern const kernels kernels_portable;
extern const kernels kernels_avx2; /* only with HAVE_AVX2_KERNELS */
