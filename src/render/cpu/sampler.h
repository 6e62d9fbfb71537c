/* A layer's samples for part of a tile: decodes just the texels that they need, then filters row by row. */
#pragma once

#include "cpu/layer.h"

#define TILE_WIDTH 256
#define TILE_HEIGHT 32

/* A tile's diagonal at two texels a pixel, and room for alignment and slack. */
#define WINDOW_SIDE (2 * (TILE_WIDTH + TILE_HEIGHT) + 3 * STRIP_SLACK)

typedef struct sampler {
    const kernels *run;
    const layer *from;
    window decoded;
    int left, top;   /* the pixel at `origin` */
    position origin; /* in the window */
    position step_x, step_y;
    column_taps taps[TILE_WIDTH / 4];
    _Alignas(64) texel room[WINDOW_SIDE * WINDOW_SIDE];
} sampler;

/* `area` is within a tile, and the layer touches it. */
void sampler_begin(sampler *self, const kernels *run, const layer *from, rect area);
/* Whole groups of samples from pixel (x, y), where `x` begins a group. Those outside the area may be anything. */
void sampler_read(const sampler *self, sample *out, int x, int y, int count);
/* With SAMPLING_COPY, the texels from pixel (x, y) on. */
const texel *sampler_texels(const sampler *self, int x, int y);
