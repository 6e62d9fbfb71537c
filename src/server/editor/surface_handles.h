/* A surface as the editor's handles see it: in pixels of its output, by the formulas that draw it. */
#pragma once

#include <jansson.h>

#include "base/memory.h"
#include "plan/placement.h"

typedef float warp_point[2];

/* Its zero value is empty. Free `grid`. */
typedef struct handled_surface {
    int size[2]; /* of the output */
    float corners[8], edges[4];
    bool smooth;
    int columns, rows; /* at least 2 each */
    warp_point *grid;
} handled_surface;

/* Makes the grid one of that many points, through the same places. Returns how many pixels the picture has moved by at
 * most, as the curves between the points may differ. An empty grid becomes an even one. */
double handles_resample(handled_surface *self, int columns, int rows);
/* Puts a point of the grid on a pixel. False, leaving it, if the corners bring no point there. */
bool handles_move_point(handled_surface *self, int column, int row, const double pixel[2]);
/* Makes a blend zone as near as it can to that many pixels wide, at the middle of its side. */
void handles_set_zone(handled_surface *self, int side, double pixels);

/* `points`, the grid's rows; the inner `lines` through them; and for each of the `zones`, its `side` of the outline,
 * its inner `line`, the middle of that as `at`, its `width` there, and the way `inward`. */
json_t *handles_layout(const handled_surface *self);
