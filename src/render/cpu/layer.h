/* A draw, worked out once for all the tiles of a pass. */
#pragma once

#include "cpu/source.h"
#include "outline.h"
#include "texel_map.h"

typedef enum sampling {
    SAMPLING_COLOR,
    SAMPLING_COPY,    /* each pixel is the next texel */
    SAMPLING_COLUMNS, /* the axes are kept */
    SAMPLING_LINES,
} sampling;

typedef struct layer {
    outline shape;
    uint16_t opacity; /* up to SAMPLE_ONE */
    blend_mode mode;
    sampling way;
    alpha_form form; /* of its samples */
    sample color;

    source texture;
    bool premultiply;
    texel_map map; /* if it is shrunk, the prefiltered copy must take the place of `texture` before any tile is drawn */
} layer;

/* `pixels` is what a draw of a texture or a pass shows. False if the draw changes nothing. */
bool layer_make(layer *made, const plan_draw *draw, const picture *pixels, rect canvas);

bool layer_is_shrunk(const layer *self);
/* Whether the layer leaves every pixel of `area` opaque. */
bool layer_fills(const layer *self, rect area);
/* The texels that the pixels of `area` are made from. */
rect layer_footprint(const layer *self, rect area);

/* A straight colour as a sample. A transparent one is black. */
sample sample_of_color(const float color[4]);
