#include "picture/placement.h"

#include <math.h>
#include <string.h>

picture_shape shape_of_asset(const asset *source, picture_fit fit)
{
    double width = source->width * rational_to_double(source->pixel_aspect), height = source->height;
    bool sideways = source->orientation.quarter_turns % 2;
    return (picture_shape){sideways ? height : width, sideways ? width : height, source->orientation, fit};
}

picture_shape shape_of_canvas(const int canvas[2])
{
    return (picture_shape){canvas[0], canvas[1], .fit = FIT_STRETCH};
}

void shape_pixels(const picture_shape *shape, int size[2])
{
    double shrink = MAX(MAX(shape->width, shape->height) / PICTURE_MAX_SIDE, 1);
    size[0] = (int)MAX(lround(shape->width / shrink), 1);
    size[1] = (int)MAX(lround(shape->height / shrink), 1);
}

/* From the stored picture's unit square to the upright one's. */
static affine upright_from_stored(asset_orientation orientation)
{
    static const affine same = {.xx = 1, .yy = 1}, mirror = {.xx = -1, .x0 = 1, .yy = 1};
    static const affine quarter_turn = {.xy = -1, .x0 = 1, .yx = 1};
    affine map = orientation.mirrored ? mirror : same;
    for (int i = 0; i < orientation.quarter_turns; i++)
        map = affine_then(map, quarter_turn);
    return map;
}

/* From the upright unit square to the layer's box, in pixels from its centre. */
static affine box_from_upright(const picture_shape *shape, const int canvas[2])
{
    double across = canvas[0] / shape->width, down = canvas[1] / shape->height;
    if (shape->fit != FIT_STRETCH)
        across = down = shape->fit == FIT_PIXEL ? 1 : shape->fit == FIT_COVER ? MAX(across, down) : MIN(across, down);
    double width = shape->width * across, height = shape->height * down;
    affine map = {.xx = width, .x0 = -width / 2, .yy = height, .y0 = -height / 2};
    if (across == 1 && down == 1) { /* centred on half a pixel, it could not keep its exact pixels */
        map.x0 = floor((canvas[0] - width) / 2) - canvas[0] / 2.0;
        map.y0 = floor((canvas[1] - height) / 2) - canvas[1] / 2.0;
    }
    return map;
}

static affine canvas_from_box(const transform *pose, const int canvas[2])
{
    double angle = fmod(pose->rotation[2], 360) * M_PI / 180, sine = sin(angle), cosine = cos(angle);
    return (affine){.xx = cosine * pose->scale[0],
                    .xy = sine * pose->scale[1],
                    .x0 = (1 + (double)pose->position[0]) * canvas[0] / 2,
                    .yx = -sine * pose->scale[0],
                    .yy = cosine * pose->scale[1],
                    .y0 = (1 - (double)pose->position[1]) * canvas[1] / 2};
}

bool bounds_within(affine map, const double rect[4], const int limits[4], double bounds[4])
{
    double low[2] = {INFINITY, INFINITY}, high[2] = {-INFINITY, -INFINITY};
    for (int corner = 0; corner < 4; corner++) {
        double x = rect[corner & 1 ? 2 : 0], y = rect[corner & 2 ? 3 : 1];
        double image[2] = {map.xx * x + map.xy * y + map.x0, map.yx * x + map.yy * y + map.y0};
        for (int axis = 0; axis < 2; axis++) {
            low[axis] = MIN(low[axis], image[axis]);
            high[axis] = MAX(high[axis], image[axis]);
        }
    }
    bounds[0] = MAX(low[0], limits[0]);
    bounds[1] = MAX(low[1], limits[1]);
    bounds[2] = MIN(high[0], limits[2]);
    bounds[3] = MIN(high[1], limits[3]);
    return bounds[0] < bounds[2] && bounds[1] < bounds[3];
}

static bool aim_draw(affine to_canvas, const canvas_view *view, plan_draw *draw)
{
    affine from_canvas;
    if (!affine_invert(to_canvas, &from_canvas))
        return false;
    draw->to_source = affine_then(view->from_screen, from_canvas);
    memcpy(draw->scissor, view->scissor, sizeof draw->scissor);
    return true;
}

bool place_picture(const picture_shape *shape, const transform *pose, const canvas_view *view, plan_draw *draw)
{
    const int *canvas = view->size;
    affine to_box = affine_then(upright_from_stored(shape->orientation), box_from_upright(shape, canvas)), from_box;
    affine to_canvas = affine_then(to_box, canvas_from_box(pose, canvas));
    double box[4] = {-canvas[0] / 2.0, -canvas[1] / 2.0, canvas[0] / 2.0, canvas[1] / 2.0}, seen[4];
    return affine_invert(to_box, &from_box) && bounds_within(from_box, box, (int[]){0, 0, 1, 1}, draw->crop) &&
           bounds_within(to_canvas, draw->crop, view->seen, seen) && aim_draw(to_canvas, view, draw);
}

bool place_canvas(const transform *pose, const canvas_view *view, plan_draw *draw)
{
    affine to_box = {.xx = 1, .x0 = -view->size[0] / 2.0, .yy = 1, .y0 = -view->size[1] / 2.0};
    memcpy(draw->crop, (double[4]){0, 0, 1, 1}, sizeof draw->crop);
    return aim_draw(affine_then(to_box, canvas_from_box(pose, view->size)), view, draw);
}
