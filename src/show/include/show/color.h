/* Colour management: what users set, and what workers make of it. */
#pragma once

#include "plan/palette.h"
#include "show/components.h"

/* An empty name, in all three, is one that was left out. */
typedef struct color_settings {
    const char *config, *space, *working_space;
} color_settings;

typedef struct color_input {
    const char *space;
} color_input;

typedef struct color_output {
    const char *display, *view, *lut;
} color_output;

/* These two are on `show`. */
typedef struct color_config_held {
    const void *config; /* the media module's */
} color_config_held;

typedef struct color_palette {
    const palette *baked;
} color_palette;

/* A layer's `space`, or an output's `display` and `view`. */
typedef struct color_converter {
    const color_conversion *baked;
} color_converter;

typedef struct fx_lut {
    const char *file;
    float amount;
} fx_lut;

/* The .cube file of an effect or an output. */
typedef struct color_cube {
    const lut *baked;
} color_cube;

/* Null while the show uses no config, or its config has not been read. */
const palette *color_palette_of(const scrim_world *world);
