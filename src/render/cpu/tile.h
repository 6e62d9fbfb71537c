/* Making one tile of a result, from start to finish, while it stays in the cache. */
#pragma once

#include "cpu/sampler.h"

/* What a thread draws with. */
typedef struct tile_painter {
    const kernels *run;
    rect area;
    bool opaque;
    _Alignas(64) sample pixels[TILE_HEIGHT][TILE_WIDTH]; /* straight, or opaque */
    sample weights[TILE_WIDTH];
    sampler reader;
} tile_painter;

/* Released with free(). */
tile_painter *tile_painter_create(const kernels *run);

size_t tile_count(const picture *canvas);
rect tile_area(const picture *canvas, size_t index);

/* The topmost layer that hides all below it in `area`, or null. */
const layer *tile_base(const layer *layers, size_t count, rect area);

/* Both return whether the tile is known to be opaque. */
bool tile_composite(tile_painter *self, picture *out, rect area, sample background, const layer *layers, size_t count);
bool tile_mix(tile_painter *self, picture *out, rect area, const picture *from, const picture *to, float amount);
