/* Whole pixels from (left, top) up to, but without, (right, bottom). */
#pragma once

#include <math.h>

#include "plan/plan.h"

typedef struct rect {
    int left, top, right, bottom;
} rect;

static inline bool rect_is_empty(rect area)
{
    return area.left >= area.right || area.top >= area.bottom;
}

static inline rect rect_intersection(rect a, rect b)
{
    return (rect){MAX(a.left, b.left), MAX(a.top, b.top), MIN(a.right, b.right), MIN(a.bottom, b.bottom)};
}

static inline rect rect_union(rect a, rect b)
{
    if (rect_is_empty(a) || rect_is_empty(b))
        return rect_is_empty(a) ? b : a;
    return (rect){MIN(a.left, b.left), MIN(a.top, b.top), MAX(a.right, b.right), MAX(a.bottom, b.bottom)};
}

static inline bool rect_contains(rect outer, rect inner)
{
    return outer.left <= inner.left && outer.top <= inner.top && outer.right >= inner.right &&
           outer.bottom >= inner.bottom;
}

typedef struct interval {
    double low, high;
} interval;

/* The values that along_x * x + along_y * y + offset takes over the pixels (x, y) of an area. */
static inline interval rect_project(rect area, double along_x, double along_y, double offset)
{
    double left = along_x * area.left, right = along_x * (area.right - 1);
    double top = along_y * area.top, bottom = along_y * (area.bottom - 1);
    return (interval){offset + MIN(left, right) + MIN(top, bottom), offset + MAX(left, right) + MAX(top, bottom)};
}

/* Rounds down to a whole number from `low` to `high`, whatever the value. `low` must not be negative. */
static inline int floor_within(double value, int low, int high)
{
    return value >= high ? high : value > low ? (int)value : low;
}
