/* The details of the passes that effects are compiled to. Their inputs are passes of their own size.
 *
 * Below, c is a pixel's straight (r, g, b, 1), (x, y) is its centre, and ramp(t) is 3t²-2t³ with t held within 0 and 1.
 * Colours never fall below 0, and pass 1 only in a linear plan. Sampling clamps at the edges. */
#pragma once

#include <stdbool.h>

/* What a step does with its rows A, B and C. `other` is the pixel of the pass's second input. */
typedef enum recolor_kind {
    RECOLOR_MATRIX,  /* rgb = (A·c, B·c, C·c) */
    RECOLOR_POWER,   /* each of rgb to the power A0 */
    RECOLOR_KEY,     /* alpha *= ramp(C0 * hypot(A·c, B·c) + C1) */
    RECOLOR_SPILL,   /* rgb += C * max(0, A·c - |B·c|) */
    RECOLOR_FRAME,   /* alpha *= ramp(A0 x + A1) * ramp(A2 x + A3) * ramp(B0 y + B1) * ramp(B2 y + B3) */
    RECOLOR_OVAL,    /* rgb goes to C by C3 * ramp(B0 * hypot(A0 x + A1, A2 y + A3) + B1) */
    RECOLOR_MASK,    /* alpha *= B0 * min(1, A·other's c * other's alpha) + B1 */
    RECOLOR_SHARPEN, /* rgb += A0 * (rgb - other's rgb) */
} recolor_kind;

static inline bool recolor_keeps_alpha(recolor_kind kind)
{
    return kind != RECOLOR_KEY && kind != RECOLOR_FRAME && kind != RECOLOR_MASK;
}

enum { RECOLOR_MOST_STEPS = 16 };

/* PASS_RECOLOR has a list of these, and takes each pixel through them in turn. */
typedef struct recolor_step {
    recolor_kind kind;
    float rows[3][4];
} recolor_step;

/* PASS_SMOOTH averages premultiplied colour. */
typedef struct smoothing {
    enum { SMOOTH_GAUSSIAN, SMOOTH_CELLS } kind;
    float size; /* the sigma, or the side of the square cells, which start at the top left */
} smoothing;

/* One resampling, the same along both axes. Pixel i of its result is the weighted mean of `taps` pixels from
 * i * stride / parts + first, with the division rounded down. */
typedef struct smoothing_stage {
    int size[2]; /* of its result */
    int stride, parts, first, taps;
    float falloff; /* 1 / 2σ². With 0 the weights are even, and those of pixels beyond the picture are 0 */
    int centre;    /* the tap at the Gaussian's peak, when the division leaves nothing over */
} smoothing_stage;

/* Works out the stages, and returns how many. A wide Gaussian is two: one that shrinks the picture, and one that brings
 * it back. Each takes about the same few taps for a pixel of the larger picture, whatever the sigma. */
int smoothing_stages(const smoothing *self, const int size[2], smoothing_stage stages[2]);
/* Before it is divided by the sum of that pixel's. */
float smoothing_weight(const smoothing_stage *stage, int pixel, int tap);

/* PASS_EDGES takes rgb `amount` of the way to `gain` times the Sobel gradient of each premultiplied channel, which is
 * 1 at a step from 0 to 1. */
typedef struct edging {
    float amount, gain;
} edging;

/* PASS_REMAP moves pixels, with bilinear filtering on premultiplied colour. */
typedef struct remapping {
    enum {
        /* The picture moves by `shift` times the second input's red and green, from -1 at code 1 to 1 at code 255, and
         * times its alpha. */
        REMAP_DISPLACE,
        /* Red moves by `shift`, and by `spread` times its way from the middle. Blue moves the other way. Alpha is the
         * greatest of the three that are read. */
        REMAP_FRINGE,
    } kind;
    float shift[2], spread;
} remapping;
