/* Where a draw's pixels fall among the texels of its picture. Both back ends sample by this. */
#pragma once

#include "rect.h"

typedef struct texel_map {
    /* Along x and y, how many of the picture's texels make one of its prefiltered copy. With 1 and 1 there is none. */
    double shrink[2];
    int width, height; /* after shrinking */
    /* From a pixel's column and row to a place among those texels, where whole numbers are their centres. A step of one
     * pixel in any direction moves at most two texels along each axis. */
    affine to_texels;
    bool on_grid; /* each pixel is one texel of the picture itself */
} texel_map;

/* `bounds` holds the pixels that are drawn. */
texel_map texel_map_make(affine to_source, const picture *pixels, rect bounds);

static inline bool texel_map_is_shrunk(const texel_map *map)
{
    return map->shrink[0] > 1 || map->shrink[1] > 1;
}

/* How many of the picture's texels are averaged for one of its copy: two of the copy's, except that just past 2:1 it
 * grows from one, so that the prefilter sets in with no jump. */
static inline double texel_box_width(double shrink)
{
    return MIN(2 * shrink, 1 + 10 * (shrink - 1));
}
