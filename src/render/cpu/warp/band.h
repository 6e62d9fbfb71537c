/* Paints facets on some whole rows: cuts them into blocks, and finds the work that each block needs. */
#pragma once

#include "cpu/warp/span.h"
#include "rect.h"

/* The most rows that a band has. */
#define BAND_HEIGHT 16

typedef struct band {
    picture *out;
    span_painter *paint;
    rect area;
    int set[BAND_HEIGHT]; /* how many pixels of each row have a value yet, which begins as 0 */
} band;

/* Paints the pixels whose centres are in the facet. Facets that share an edge share no pixel. */
void band_paint(band *self, const warp_brush *brush, const facet *part);
/* Makes the rest black. */
void band_complete(band *self);
