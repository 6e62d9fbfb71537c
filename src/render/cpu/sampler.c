#include "cpu/sampler.h"

#include <assert.h>

/* Room before the window, for a group that begins before a copied picture does. */
#define LEAD 16

/* Two parallel sides of a slanted footprint: within it, x - slope * y stays in `range`. */
typedef struct slant {
    double slope;
    interval range;
} slant;

/* The sides that run along (dx, dy). Those that are nearly level say no more than the footprint's box does. */
static slant slant_of(const affine *map, rect area, double dx, double dy)
{
    double slope = fabs(dx) < 1000 * fabs(dy) ? dx / dy : 0;
    return (slant){slope,
                   rect_project(area, map->xx - slope * map->yx, map->xy - slope * map->yy, map->x0 - slope * map->y0)};
}

/* Narrows `columns` to the places within two sides whose y is in `rows`. */
static interval slant_clip(slant sides, interval rows, interval columns)
{
    double a = sides.slope * rows.low, b = sides.slope * rows.high;
    return (interval){MAX(columns.low, sides.range.low + MIN(a, b)), MIN(columns.high, sides.range.high + MAX(a, b))};
}

/* Decodes strips of `box`; if the area lies slanted in it, only the part of each that the area crosses. */
static void decode_window(sampler *self, rect area, rect box)
{
    const affine *map = &self->from->to_texels;
    const slant sides[2] = {slant_of(map, area, map->xx, map->yx), slant_of(map, area, map->xy, map->yy)};
    const interval all_rows = rect_project(area, map->yx, map->yy, map->y0);
    for (int y = box.top; y < box.bottom; y += STRIP_HEIGHT) {
        int left = box.left, right = box.right;
        if (self->from->way == SAMPLING_LINES) {
            /* Places beyond the picture are clamped into the first and last strips. */
            interval rows = {y == box.top ? all_rows.low : y - 1,
                             y + STRIP_HEIGHT >= box.bottom ? all_rows.high : y + STRIP_HEIGHT};
            interval columns = slant_clip(sides[0], rows, slant_clip(sides[1], rows, (interval){-INFINITY, INFINITY}));
            left = ROUND_DOWN(floor_within(columns.low - 0.5, box.left, box.right - 1), 4);
            right = floor_within(columns.high + 2.5, left + 1, box.right);
        }
        texel *out = self->room + LEAD + (y - box.top) * self->decoded.stride + (left - box.left);
        source_decode(&self->from->texture, self->run, (strip){left, y, right - left, out, self->decoded.stride});
    }
}

static int32_t to_position(double texels, double limit)
{
    return (int32_t)lrint(CLAMP(texels, -limit, limit) * (1 << POSITION_BITS));
}

void sampler_begin(sampler *self, const kernels *run, const layer *from, rect area)
{
    self->run = run;
    self->from = from;
    if (from->way == SAMPLING_COLOR)
        return;

    rect box = layer_footprint(from, area);
    box.left = ROUND_DOWN(box.left, 4);
    box.top = ROUND_DOWN(box.top, STRIP_HEIGHT);
    const int width = box.right - box.left, height = box.bottom - box.top;
    /* An odd number of cache lines spreads a column over the whole cache. */
    self->decoded = (window){.texels = self->room + LEAD,
                             .stride = ROUND_UP(width + STRIP_SLACK, 16) | 16,
                             .last = {(width - 1) << POSITION_BITS, (height - 1) << POSITION_BITS},
                             .premultiply = from->premultiply};
    assert(self->decoded.stride <= WINDOW_SIDE && height + 2 * STRIP_HEIGHT <= WINDOW_SIDE);
    decode_window(self, area, box);

    const affine *map = &from->to_texels;
    self->left = ROUND_DOWN(area.left, GROUP);
    self->top = area.top;
    self->origin = (position){to_position(map->xx * self->left + map->xy * self->top + map->x0 - box.left, WINDOW_SIDE),
                              to_position(map->yx * self->left + map->yy * self->top + map->y0 - box.top, WINDOW_SIDE)};
    self->step_x = (position){to_position(map->xx, 2), to_position(map->yx, 2)};
    self->step_y = (position){to_position(map->xy, 2), to_position(map->yy, 2)};
    if (from->way == SAMPLING_COLUMNS)
        run->plan_columns(self->taps, &self->decoded, self->origin.x, self->step_x.x,
                          ROUND_UP(area.right, GROUP) - self->left);
}

static position place_of(const sampler *self, int x, int y)
{
    x -= self->left;
    y -= self->top;
    return (position){self->origin.x + x * self->step_x.x + y * self->step_y.x,
                      self->origin.y + x * self->step_x.y + y * self->step_y.y};
}

const texel *sampler_texels(const sampler *self, int x, int y)
{
    position place = place_of(self, x, y);
    int row = CLAMP(place.y, 0, self->decoded.last.y) >> POSITION_BITS;
    return self->decoded.texels + row * self->decoded.stride + (place.x >> POSITION_BITS);
}

void sampler_read(const sampler *self, sample *out, int x, int y, int count)
{
    switch (self->from->way) {
    case SAMPLING_COLOR:
        self->run->fill(out, self->from->color, count);
        break;
    case SAMPLING_COPY:
        self->run->widen(out, sampler_texels(self, x, y), count);
        break;
    case SAMPLING_COLUMNS:
        self->run->sample_columns(out, &self->decoded, self->taps + (x - self->left) / 4, place_of(self, x, y).y,
                                  count);
        break;
    case SAMPLING_LINES:
        self->run->sample_line(out, &self->decoded, place_of(self, x, y), self->step_x, count);
        break;
    }
}
