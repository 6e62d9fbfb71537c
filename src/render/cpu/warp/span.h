/* The inner loop of PASS_WARP: part of one row of one facet. */
#pragma once

#include "cpu/kernels.h"
#include "warp/layout.h"

#define SPAN_MAX_WIDTH 128

/* The work that a span may need. Doing any of it where it is not needed changes no byte. */
enum { SPAN_OUTLINE = 1, SPAN_MASK = 2, SPAN_ZONE = 4, SPAN_TAPS = 8 };

/* A surface with its source. */
typedef struct warp_brush {
    const surface_layout *layout;
    warp_tone tone;
    const picture *source;      /* RGBA8 */
    float origin[2], extent[2]; /* (u, v) is at origin + extent * (u, v), where whole numbers are texels' centres */
    bool premultiply;
    float bright_light; /* the tone's brightness, as light */
} warp_brush;

typedef struct warp_span {
    const warp_brush *brush;
    const facet *part;
    unsigned needs;
    int x, y, count;
    texel *out; /* at x */
    int room;   /* from there to the end of the row, all of which may be read, and written back */
} warp_span;

/* Whether what lies below it matters. */
static inline bool span_blends(const warp_span *self)
{
    return self->brush->premultiply || self->needs & (SPAN_OUTLINE | SPAN_MASK);
}

typedef void span_painter(const warp_span *self);
span_painter warp_span_portable;
span_painter warp_span_avx2; /* only with HAVE_AVX2_KERNELS */
