#include "outline.h"

/* An edge this many pixels from a pixel's boundary is on it, so that rounding in a show's numbers leaves no seam. */
#define SNAP 0.002

/* Where along_x * x + along_y * y + offset is between `low` and `high`. */
static bool slab_make(slab *made, double along_x, double along_y, double offset, double low, double high)
{
    double length = hypot(along_x, along_y);
    if (!isnormal(length) || !isfinite(offset))
        return false;
    double x = along_x / length, y = along_y / length, centre = (x + y) / 2;
    *made = (slab){.normal_x = x,
                   .normal_y = y,
                   .low = (low - offset) / length - centre,
                   .high = (high - offset) / length - centre,
                   .pixels_a_unit = fabs(x) < 1e-9 ? 0 : 1 / x,
                   .reach = (fabs(x) + fabs(y)) / 2 - SNAP};
    return made->low < made->high;
}

/* The pixels that the box around a crop touches. If that cannot be worked out, any may be. */
static rect bounds_of(affine to_source, interval across, interval down, rect canvas)
{
    affine unit_to_crop = {
        .xx = across.high - across.low, .x0 = across.low, .yy = down.high - down.low, .y0 = down.low};
    affine from_source;
    if (!affine_invert(to_source, &from_source))
        return canvas;
    affine map = affine_then(unit_to_crop, from_source);
    const rect corners = {0, 0, 2, 2};
    interval x = rect_project(corners, map.xx, map.xy, map.x0), y = rect_project(corners, map.yx, map.yy, map.y0);
    /* Far enough out, a double cannot tell one pixel from the next. */
    if (!(fabs(x.low) + fabs(x.high) + fabs(y.low) + fabs(y.high) < 1e12))
        return canvas;
    return (rect){floor_within(x.low, canvas.left, canvas.right), floor_within(y.low, canvas.top, canvas.bottom),
                  floor_within(x.high + 1, canvas.left, canvas.right),
                  floor_within(y.high + 1, canvas.top, canvas.bottom)};
}

bool outline_make(outline *shape, const plan_draw *draw, rect canvas)
{
    const affine map = draw->to_source;
    interval across = {MAX(0, draw->crop[0]), MIN(1, draw->crop[2])};
    interval down = {MAX(0, draw->crop[1]), MIN(1, draw->crop[3])};
    if (!slab_make(&shape->slabs[0], map.xx, map.xy, map.x0, across.low, across.high) ||
        !slab_make(&shape->slabs[1], map.yx, map.yy, map.y0, down.low, down.high))
        return false;
    const rect scissor = {draw->scissor[0], draw->scissor[1], draw->scissor[2], draw->scissor[3]};
    shape->bounds = bounds_of(map, across, down, canvas);
    if (!rect_is_empty(scissor))
        shape->bounds = rect_intersection(shape->bounds, scissor);
    return outline_overlap(shape, canvas) != OVERLAP_NONE;
}

overlap outline_overlap(const outline *shape, rect area)
{
    if (rect_is_empty(rect_intersection(shape->bounds, area)))
        return OVERLAP_NONE;
    overlap result = rect_contains(shape->bounds, area) ? OVERLAP_ALL : OVERLAP_SOME;
    for (const slab *side = shape->slabs; side < shape->slabs + 2; side++) {
        interval at = rect_project(area, side->normal_x, side->normal_y, 0);
        if (at.high <= side->low - side->reach || at.low >= side->high + side->reach)
            return OVERLAP_NONE;
        if (at.low < side->low + side->reach || at.high > side->high - side->reach)
            result = OVERLAP_SOME;
    }
    return result;
}

/* Narrows `left` and `right` to the pixels of row `y` whose centres are at least `margin` inside a slab. */
static inline void slab_clip(const slab *side, int y, double margin, int *left, int *right)
{
    double low = side->low + margin - side->normal_y * y, high = side->high - margin - side->normal_y * y;
    if (side->pixels_a_unit == 0) {
        if (low > 0 || high < 0)
            *right = *left;
        return;
    }
    *left = floor_within((side->normal_x > 0 ? low : high) * side->pixels_a_unit + 1, *left, *right);
    *right = floor_within((side->normal_x > 0 ? high : low) * side->pixels_a_unit + 1, *left, *right);
}

span outline_span(const outline *shape, int y, int left, int right)
{
    for (const slab *side = shape->slabs; side < shape->slabs + 2; side++)
        slab_clip(side, y, -side->reach, &left, &right);
    int inner_left = left, inner_right = right;
    for (const slab *side = shape->slabs; side < shape->slabs + 2 && left < right; side++)
        slab_clip(side, y, side->reach, &inner_left, &inner_right);
    return (span){left, inner_left, inner_right, right};
}

/* The part of a pixel that is inside one edge, when its centre is `depth` inside. */
static inline double inside_edge(const slab *side, double depth)
{
    if (fabs(depth) >= side->reach)
        return depth > 0;
    double x = fabs(side->normal_x), y = fabs(side->normal_y);
    if (fabs(depth) <= fabs(x - y) / 2)
        return 0.5 + depth / MAX(x, y);
    double past_corner = (x + y) / 2 - fabs(depth), triangle = past_corner * past_corner / (2 * x * y);
    return depth > 0 ? 1 - triangle : triangle;
}

double outline_coverage(const outline *shape, int x, int y)
{
    double coverage = 1;
    for (const slab *side = shape->slabs; side < shape->slabs + 2; side++) {
        double at = side->normal_x * x + side->normal_y * y;
        if (at - side->low < side->reach || side->high - at < side->reach)
            coverage *= inside_edge(side, at - side->low) + inside_edge(side, side->high - at) - 1;
    }
    return MAX(coverage, 0);
}
