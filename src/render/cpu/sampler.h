/* A layer's samples for part of a tile: decodes just the texels that they need, and filters them row by row. */
#pragma once

#include "cpu/layer.h"

#define TILE_WIDTH LINE_MAX_WIDTH
#define TILE_HEIGHT 64

/* More than a tile's diagonal at two texels a pixel, with room for alignment and slack. */
#define WINDOW_SIDE (2 * (TILE_WIDTH + TILE_HEIGHT) + 3 * STRIP_SLACK)

typedef struct sampler {
    const kernels *run;
    const layer *from;
    rect box; /* the texels that the window stands for */
    window decoded;
    int left, top;   /* the pixel at `origin` */
    position origin; /* in the window */
    position step_x, step_y;

    /* A map that keeps the axes needs two rows at a time, so only two strips are held, which stay in the nearest cache.
     * For any other the whole window is decoded at the start. */
    int held[2];
    row_pair rows; /* of the row in hand */
    column_taps taps[TILE_WIDTH / 4];
    _Alignas(64) texel room[WINDOW_SIDE * WINDOW_SIDE];
} sampler;

/* `area` is within a tile, and the layer touches it. */
void sampler_begin(sampler *self, const kernels *run, const layer *from, rect area);
/* Whole groups of samples from pixel (x, y), where `x` begins a group. Those outside the area may be anything. */
void sampler_read(sampler *self, sample *out, int x, int y, int count);
/* Blends those samples onto a row, in the layer's mode. */
void sampler_blend(sampler *self, sample *backdrop, bool opaque, const sample *weights, int x, int y, int count);
/* With SAMPLING_COPY, the texels from pixel (x, y) on. They last until the next call. */
const texel *sampler_texels(sampler *self, int x, int y);
