/* Cuts a facet into blocks, finds the work that each needs, and paints their rows. */
#pragma once

#include "cpu/rect.h"
#include "cpu/warp/span.h"

/* The most rows that a band has. */
#define BAND_HEIGHT 16

/* Paints the pixels of `band` whose centres are in the facet. Facets that share an edge share no pixel. */
void facet_paint(const warp_brush *brush, const facet *part, picture *out, rect band, span_painter *paint);
