/* The frame plan: everything that a back end needs to draw one tick, and nothing of what it means.
 *
 * Coordinates are pixels with y down, (0, 0) at the top left corner and pixel centres at half-integers. */
#pragma once

#include "base/memory.h"
#include "plan/picture.h"

/* The formulas of W3C Compositing and Blending Level 1, on the values as encoded, composited source-over. */
typedef enum blend_mode {
    BLEND_NORMAL,
    BLEND_ADD, /* min(1, backdrop + source) */
    BLEND_MULTIPLY,
    BLEND_SCREEN,
    BLEND_OVERLAY,
    BLEND_SOFT_LIGHT,
    BLEND_HARD_LIGHT,
    BLEND_COLOR_DODGE,
    BLEND_COLOR_BURN,
    BLEND_DARKEN,
    BLEND_LIGHTEN,
    BLEND_DIFFERENCE,
    BLEND_EXCLUSION,
    BLEND_MODE_COUNT
} blend_mode;

/* How a texture's alpha is read. With ALPHA_IGNORE it is 1 and the colours are as stored. */
typedef enum alpha_mode { ALPHA_STRAIGHT, ALPHA_PREMULTIPLIED, ALPHA_IGNORE } alpha_mode;

/* (x, y) goes to (xx * x + xy * y + x0, yx * x + yy * y + y0). */
typedef struct affine {
    double xx, xy, x0, yx, yy, y0;
} affine;

affine affine_then(affine first, affine second);
/* False if the map flattens the plane, or is not finite. */
bool affine_invert(affine map, affine *inverse);

typedef enum plan_source {
    SOURCE_COLOR,
    SOURCE_TEXTURE, /* textures[index] */
    SOURCE_PASS,    /* the result of passes[index], which comes earlier */
} plan_source;

/* One textured quad, blended onto its pass. */
typedef struct plan_draw {
    plan_source source;
    uint32_t index;
    float color[4]; /* SOURCE_COLOR: straight alpha */
    alpha_mode alpha;

    /* From the pass's pixels to the source's unit square, where (1, 1) is its bottom right corner. It is in units, not
     * texels, because a stream may change size between frames. A map within 1/1000 texel of the texel grid copies
     * exact pixels. Otherwise filtering is bilinear on premultiplied colour, clamped at the source's edge, and
     * prefiltered along an axis that shrinks beyond 2:1. */
    affine to_source;
    /* The part of the unit square that is drawn: left, top, right, bottom. A pixel that its outline crosses is covered
     * in proportion. */
    double crop[4];
    /* Only the pass's pixels within this left, top, right and bottom are touched. Zeros are the whole pass. */
    int scissor[4];

    float opacity;
    blend_mode mode;
} plan_draw;

typedef enum pass_kind {
    PASS_COMPOSITE, /* `background`, then each draw in order */
    PASS_MIX,       /* (1 - amount) * from + amount * to, on premultiplied colour; all three have one size */
} pass_kind;

typedef struct plan_pass {
    pass_kind kind;
    /* The same from frame to frame for the pass that makes the same thing, and unique in a plan. A back end keeps its
     * buffers by it, and does not draw again a pass that has not changed. */
    uint64_t key;
    int width, height;

    float background[4]; /* straight alpha */
    uint32_t first_draw, draw_count;

    uint32_t from, to; /* earlier passes */
    float amount;
} plan_pass;

/* Its zero value is empty. */
typedef struct frame_plan {
    ARRAY(plan_pass) passes;
    ARRAY(plan_draw) draws;
    ARRAY(const picture *) textures; /* each holds a reference; a draw of a null one is skipped */
} frame_plan;

/* Empties the plan and releases its textures, keeping its room for the next frame. */
void plan_clear(frame_plan *plan);
void plan_finish(frame_plan *plan);
