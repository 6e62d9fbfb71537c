/* Which pixels a draw covers, and how much. */
#pragma once

#include "rect.h"

/* The space between two parallel edges. The centre of pixel (x, y) lies at normal_x * x + normal_y * y across it. */
typedef struct slab {
    double normal_x, normal_y; /* of length 1 */
    double low, high;
    double pixels_a_unit; /* along a row: 1 / normal_x, or 0 if its edges are level */
    double reach;         /* an edge that is farther than this from a pixel's centre does not cross the pixel */
} slab;

typedef struct outline {
    slab slabs[2];
    rect bounds; /* no pixel outside them is covered */
} outline;

/* False if the draw covers nothing of `canvas`. */
bool outline_make(outline *shape, const plan_draw *draw, rect canvas);

typedef enum overlap { OVERLAP_NONE, OVERLAP_SOME, OVERLAP_ALL } overlap;

/* OVERLAP_SOME is also the answer for some areas that the outline just misses. */
overlap outline_overlap(const outline *shape, rect area);

/* Pixels of a row: those from `left` to `right` are touched, and those of the inner part covered whole. */
typedef struct span {
    int left, inner_left, inner_right, right;
} span;

span outline_span(const outline *shape, int y, int left, int right);
/* From 0 to 1. It is the exact area, except in a pixel at a slanted corner. */
double outline_coverage(const outline *shape, int x, int y);
