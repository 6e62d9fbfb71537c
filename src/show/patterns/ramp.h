/* Colours along a line from 0 to 1, painted with dither so that they do not band. */
#pragma once

#include <scrim/generator.h>

enum { RAMP_STEPS = 4096, RAMP_STRIP = 256 };

typedef struct ramp_stop {
    float at, color[4];
} ramp_stop;

typedef struct ramp {
    uint64_t colors[RAMP_STEPS + 1]; /* four channels in the order of a pixel's bytes, each with 8 bits of fraction */
} ramp;

/* `stops` are ramp_stops in rising order. Colours mix premultiplied, so a transparent one lends no tint. */
void ramp_make(ramp *self, const float from[4], scrim_list stops, const float to[4]);
/* Paints a strip of a row from (x, y), as far as the image goes, with the colours at those places, which it clamps. */
void ramp_paint(const ramp *self, const float places[RAMP_STRIP], const scrim_image *image, int x, int y);
