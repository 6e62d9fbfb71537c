#include "texel_map.h"

/* In texels: how far from the grid a map may be and still copy pixels. */
#define GRID_TOLERANCE 0.001

/* One row of a map: along_x * x + along_y * y + offset. */
typedef struct axis {
    double along_x, along_y, offset;
} axis;

/* What brings an axis of `size` texels down to two texels a pixel. It is rounded, so that the noise in the map of a
 * turning layer does not make a new copy for each frame. */
static double shrink_of(axis to_unit, int size)
{
    double shrink = hypot(to_unit.along_x, to_unit.along_y) * size / 2;
    shrink = ceil((shrink - 2e-6) * 65536) / 65536;
    return CLAMP(shrink, 1, size);
}

static axis to_texel_axis(axis to_unit, double texels)
{
    if (texels <= 1)
        return (axis){0};
    return (axis){to_unit.along_x * texels, to_unit.along_y * texels,
                  (to_unit.offset + (to_unit.along_x + to_unit.along_y) / 2) * texels - 0.5};
}

/* Moves an axis onto texel centres if, all over `area`, it is as good as on them. */
static bool snap_to_grid(axis *map, rect area)
{
    axis whole = {round(map->along_x), round(map->along_y)};
    interval rest = rect_project(area, map->along_x - whole.along_x, map->along_y - whole.along_y, map->offset);
    whole.offset = round(rest.low);
    if (rest.low < whole.offset - GRID_TOLERANCE || rest.high > whole.offset + GRID_TOLERANCE)
        return false;
    *map = whole;
    return true;
}

texel_map texel_map_make(affine to_source, const picture *pixels, rect bounds)
{
    axis x = {to_source.xx, to_source.xy, to_source.x0}, y = {to_source.yx, to_source.yy, to_source.y0};
    texel_map made = {{shrink_of(x, pixels->width), shrink_of(y, pixels->height)}};
    double width = pixels->width / made.shrink[0], height = pixels->height / made.shrink[1];
    made.width = (int)ceil(width);
    made.height = (int)ceil(height);

    x = to_texel_axis(x, width);
    y = to_texel_axis(y, height);
    /* The outline of a prefiltered copy may reach past its last texel, which a plain copy would not clamp. */
    made.on_grid = snap_to_grid(&x, bounds) && snap_to_grid(&y, bounds) && !texel_map_is_shrunk(&made);
    made.to_texels = (affine){x.along_x, x.along_y, x.offset, y.along_x, y.along_y, y.offset};
    return made;
}
