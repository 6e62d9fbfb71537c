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

/* The vocabulary that a back end implements. Each kind says what its inputs, details and blocks are. */
typedef enum pass_kind {
    PASS_COMPOSITE, /* `background`, then each draw in order */
    /* (1 - amount) * from + amount * to, on premultiplied colour. Inputs: from and to, passes of its own size. Details:
     * the amount, a float. */
    PASS_MIX,
    /* A user's shader, which only `gl` runs. Inputs: its image inputs and imported images, in order. Details: a
     * shader_clock and its values. Blocks: the shader, and a shader_sound or null (plan/shader.h). */
    PASS_SHADER,
    PASS_WARP, /* see plan/warp.h */
    /* Its input, a pass of its own size, at no cost. But while its details, a bool, are true, it stays what it was in
     * the plan before, if it was in that at this size. */
    PASS_HOLD,
    PASS_PROJECT, /* pictures on meshes, as a beam sees them: plan/projection.h */
    PASS_DEPTH,   /* how near those meshes are. Only a PASS_PROJECT can read it */
    /* What effects are compiled to: see plan/filters.h. */
    PASS_RECOLOR,
    PASS_SMOOTH,
    PASS_EDGES,
    PASS_REMAP,
    /* Its one input's straight colour through each block in turn, then mixed with what it was. Alpha is kept. A texture
     * is read at its own depth. An input of another size is stretched, unfiltered, and a null one is transparent.
     * Details: a lut_details. Blocks: up to LUT_MOST_IN_PASS of lut (plan/lut.h). */
    PASS_LUT,
} pass_kind;

enum { PASS_KIND_COUNT = PASS_LUT + 1 };

/* A texture, which may be null, or an earlier pass. */
typedef struct plan_input {
    plan_source source;
    uint32_t index;
} plan_input;

typedef struct plan_span {
    uint32_t first, count;
} plan_span;

typedef struct plan_pass {
    pass_kind kind;
    /* The same from frame to frame for the pass that makes the same thing, and unique in a plan. A back end keeps its
     * buffers by it, and does not draw again a pass that has not changed. */
    uint64_t key;
    int width, height;

    float background[4]; /* straight alpha */
    uint32_t first_draw, draw_count;

    plan_span inputs, details, blocks; /* of the plan's */
} plan_pass;

/* Its zero value is empty. */
typedef struct frame_plan {
    ARRAY(plan_pass) passes;
    ARRAY(plan_draw) draws;
    ARRAY(const picture *) textures; /* each holds a reference; a draw of a null one is skipped */
    ARRAY(plan_input) inputs;
    ARRAY(uint8_t) details;
    ARRAY(const void *) blocks; /* each holds a reference */
    /* Its colours are linear light: every pass is drawn on `gl`, and none is clamped or rounded to 8 bits. */
    bool linear;
} frame_plan;

/* A key for a part of what another key stands for. */
uint64_t plan_key(uint64_t whole, uint64_t part);

/* Appends a pass, and returns its index. The three functions below it add to the last pass. */
uint32_t plan_add_pass(frame_plan *plan, pass_kind kind, uint64_t key, const int size[2]);
void plan_add_input(frame_plan *plan, plan_source source, uint32_t index);
/* Plain data, which is compared byte by byte to find out whether the pass has changed: no padding, and no pointers. */
void plan_add_details(frame_plan *plan, const void *details, size_t size);
/* What is too long to compare, such as a mesh: an immutable shared block, or null. Its address stands for it. */
void plan_add_block(frame_plan *plan, const void *block);

/* Empties the plan and releases what it holds, keeping its room for the next frame. */
void plan_clear(frame_plan *plan);
void plan_finish(frame_plan *plan);
