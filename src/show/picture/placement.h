/* Where a layer's picture lands on a canvas. */
#pragma once

#include "routing/canvas.h"

typedef struct picture_shape {
    double width, height; /* as shown: upright, in square pixels */
    asset_orientation orientation;
    picture_fit fit;
} picture_shape;

picture_shape shape_of_asset(const asset *source, picture_fit fit);

/* Sets a draw's `to_source`, `crop` and `scissor`. False if none of the picture is on the screen. */
bool place_picture(const picture_shape *shape, const transform *pose, const canvas_view *view, plan_draw *draw);
/* Likewise for a picture that may reach beyond the layer's box, except that `to_source` leads to the pixels that the
 * canvas has before the layer is moved. False if the pose flattens it. */
bool place_canvas(const transform *pose, const canvas_view *view, plan_draw *draw);
