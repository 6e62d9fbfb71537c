#include "reference.h"

#include <math.h>

#include "scene.h"

static double hard_light(double b, double s)
{
    return s <= 0.5 ? 2 * b * s : 1 - 2 * (1 - b) * (1 - s);
}

static double soft_light(double b, double s)
{
    double d = b <= 0.25 ? ((16 * b - 12) * b + 4) * b : sqrt(b);
    return s <= 0.5 ? b - (1 - 2 * s) * b * (1 - b) : b + (2 * s - 1) * (d - b);
}

static double blended(blend_mode mode, double b, double s)
{
    const double results[BLEND_MODE_COUNT] = {
        [BLEND_NORMAL] = s,
        [BLEND_ADD] = fmin(1, b + s),
        [BLEND_MULTIPLY] = b * s,
        [BLEND_SCREEN] = 1 - (1 - b) * (1 - s),
        [BLEND_OVERLAY] = hard_light(s, b),
        [BLEND_SOFT_LIGHT] = soft_light(b, s),
        [BLEND_HARD_LIGHT] = hard_light(b, s),
        [BLEND_COLOR_DODGE] = fmin(1, b / fmax(1 - s, 1e-6)),
        [BLEND_COLOR_BURN] = 1 - fmin(1, (1 - b) / fmax(s, 1e-6)),
        [BLEND_DARKEN] = fmin(b, s),
        [BLEND_LIGHTEN] = fmax(b, s),
        [BLEND_DIFFERENCE] = fabs(b - s),
        [BLEND_EXCLUSION] = b + s - 2 * b * s,
    };
    return results[mode];
}

/* Colours are premultiplied from here on. */
static rgba premultiplied(rgba color)
{
    return (rgba){{color.c[0] * color.c[3], color.c[1] * color.c[3], color.c[2] * color.c[3], color.c[3]}};
}

static rgba from_floats(const float color[4])
{
    return premultiplied((rgba){{color[0], color[1], color[2], color[3]}});
}

static rgba composite(rgba under, rgba over, double weight, blend_mode mode)
{
    const double ab = under.c[3], as = over.c[3] * weight;
    rgba result = {{[3] = as + ab - as * ab}};
    for (int c = 0; c < 3; c++) {
        double b = ab > 0 ? under.c[c] / ab : 0, s = as > 0 ? over.c[c] / over.c[3] : 0;
        result.c[c] = as * (1 - ab) * s + as * ab * blended(mode, b, s) + (1 - as) * ab * b;
    }
    return result;
}

#define MOST_TAPS 1024

/* The weights of the texels from `first` on, along one axis. */
typedef struct filter {
    int first, count;
    double weights[MOST_TAPS];
} filter;

/* Linear interpolation between two boxes, which are single texels up to a `rate` of two texels a pixel. */
static void make_filter(filter *made, double unit, double rate, int size)
{
    const double spacing = CLAMP(rate / 2, 1, size), width = fmin(2 * spacing, 10 * spacing - 9);
    const double place = fmin(fmax(unit * size / spacing - 0.5, 0), ceil(size / spacing - 1e-9) - 1);
    made->first = (int)fmax(0, (floor(place) + 0.5) * spacing - width / 2);
    made->count = (int)fmin(size - made->first, spacing + width + 2);
    assert_in_range(made->count, 1, MOST_TAPS);
    memset(made->weights, 0, made->count * sizeof *made->weights);
    for (int box = (int)place; box <= (int)ceil(place); box++) {
        double low = fmax(0, (box + 0.5) * spacing - width / 2), high = fmin(size, (box + 0.5) * spacing + width / 2);
        for (int i = 0; i < made->count; i++)
            made->weights[i] += (1 - fabs(place - box)) / (high - low) *
                                fmax(0, fmin(high, made->first + i + 1) - fmax(low, made->first + i));
    }
}

typedef struct point {
    double at[2];
} point;

static point mapped(affine map, double x, double y)
{
    return (point){{map.xx * x + map.xy * y + map.x0, map.yx * x + map.yy * y + map.y0}};
}

static rgba filtered(const picture *from, const plan_draw *how, int x, int y)
{
    const affine map = how->to_source;
    const point centre = mapped(map, x + 0.5, y + 0.5);
    filter across, down;
    make_filter(&across, centre.at[0], hypot(map.xx, map.xy) * from->width, from->width);
    make_filter(&down, centre.at[1], hypot(map.yx, map.yy) * from->height, from->height);
    rgba sum = {0};
    for (int j = 0; j < down.count; j++) {
        for (int i = 0; i < across.count; i++) {
            if (across.weights[i] * down.weights[j] == 0)
                continue;
            rgba texel = reference_texel(from, across.first + i, down.first + j);
            if (how->alpha == ALPHA_IGNORE)
                texel.c[3] = 1;
            if (how->alpha == ALPHA_STRAIGHT)
                texel = premultiplied(texel);
            for (int c = 0; c < 4; c++)
                sum.c[c] += across.weights[i] * down.weights[j] * texel.c[c];
        }
    }
    return sum;
}

typedef struct polygon {
    point corners[8];
    int count;
} polygon;

/* The part that is inside side `side` of a crop. */
static polygon clipped(const polygon *shape, const double crop[4], int side)
{
    polygon kept = {0};
    const double sign = side < 2 ? 1 : -1;
    for (int i = 0; i < shape->count; i++) {
        point a = shape->corners[i], b = shape->corners[(i + 1) % shape->count];
        double in_a = sign * (a.at[side % 2] - crop[side]), in_b = sign * (b.at[side % 2] - crop[side]);
        if (in_a >= 0)
            kept.corners[kept.count++] = a;
        if ((in_a >= 0) != (in_b >= 0)) {
            double t = in_a / (in_a - in_b);
            kept.corners[kept.count++] =
                (point){{a.at[0] + t * (b.at[0] - a.at[0]), a.at[1] + t * (b.at[1] - a.at[1])}};
        }
    }
    return kept;
}

static double area_of(const polygon *shape)
{
    double twice = 0;
    for (int i = 0; i < shape->count; i++) {
        point a = shape->corners[i], b = shape->corners[(i + 1) % shape->count];
        twice += a.at[0] * b.at[1] - a.at[1] * b.at[0];
    }
    return fabs(twice) / 2;
}

/* The part of a pixel that is between the sides of the crop along the axes from `first` to `last`. */
static double coverage(const plan_draw *how, int x, int y, int first, int last)
{
    const affine map = how->to_source;
    polygon shape = {{mapped(map, x, y), mapped(map, x + 1, y), mapped(map, x + 1, y + 1), mapped(map, x, y + 1)}, 4};
    const double whole = area_of(&shape);
    for (int side = 0; side < 4; side++)
        if (side % 2 >= first && side % 2 <= last)
            shape = clipped(&shape, how->crop, side);
    return area_of(&shape) / whole;
}

static double pixel_error(const frame_plan *plan, const picture *got, int x, int y)
{
    const plan_pass *pass = &ARRAY_LAST(plan->passes);
    rgba want = from_floats(pass->background);
    for (uint32_t i = 0; i < pass->draw_count; i++) {
        const plan_draw *how = &plan->draws.items[pass->first_draw + i];
        const double across = coverage(how, x, y, 0, 0), down = across > 0 ? coverage(how, x, y, 1, 1) : 0;
        if (down == 0)
            continue;
        if (how->to_source.xy != 0 && across < 1 - 1e-6 && down < 1 - 1e-6)
            return 0;
        rgba color = how->source == SOURCE_COLOR ? from_floats(how->color)
                                                 : filtered(plan->textures.items[how->index], how, x, y);
        want = composite(want, color, how->opacity * coverage(how, x, y, 0, 1), how->mode);
    }
    const rgba drawn = premultiplied(reference_texel(got, x, y));
    double worst = 0;
    for (int c = 0; c < 4; c++) {
        assert_true(isfinite(want.c[c]));
        worst = fmax(worst, 255 * fabs(drawn.c[c] - want.c[c]));
    }
    return worst;
}

double reference_error(const frame_plan *plan)
{
    const picture *got = draw(plan);
    double worst = 0;
    for (int y = 0; y < got->height; y++)
        for (int x = 0; x < got->width; x++)
            worst = fmax(worst, pixel_error(plan, got, x, y));
    shared_release(got);
    return worst;
}
