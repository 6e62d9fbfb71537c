/* Where a layer's picture lands on a canvas. */
#pragma once

#include "routing/canvas.h"

typedef struct picture_shape {
    double width, height; /* as shown: upright, in square pixels */
    asset_orientation orientation;
    picture_fit fit;
} picture_shape;

picture_shape shape_of_asset(const asset *source, picture_fit fit);
picture_shape shape_of_canvas(const int canvas[2]);
/* The size of a picture that holds it. */
void shape_pixels(const picture_shape *shape, int size[2]);

/* The left, top, right and bottom of a rectangle's image, cut to `limits`. False if nothing is left. */
bool bounds_within(affine map, const double rect[4], const int limits[4], double bounds[4]);

/* Sets a draw's `to_source`, `crop` and `scissor`. False if none of the picture is on the screen. */
bool place_picture(const picture_shape *shape, const transform *pose, const canvas_view *view, plan_draw *draw);
/* Likewise for a picture that may reach beyond the layer's box, except that `to_source` leads to the pixels that the
 * canvas has before the layer is moved. False if the pose flattens it. */
bool place_canvas(const transform *pose, const canvas_view *view, plan_draw *draw);
