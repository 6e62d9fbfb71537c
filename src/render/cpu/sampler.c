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

/* Decodes texels from `left` to `right` of the picture's strip `y`, at row `row` of the window. */
static void decode_strip(sampler *self, int left, int right, int y, int row)
{
    texel *out = self->room + LEAD + row * self->decoded.stride + (left - self->box.left);
    source_decode(&self->from->texture, self->run, &(strip){left, y, right - left, out, self->decoded.stride});
}

/* Decodes the part of each strip that an area crosses as it lies slanted in the window. */
static void decode_slanted(sampler *self, rect area)
{
    const affine *map = &self->from->map.to_texels;
    const rect box = self->box;
    const slant sides[2] = {slant_of(map, area, map->xx, map->yx), slant_of(map, area, map->xy, map->yy)};
    const interval all_rows = rect_project(area, map->yx, map->yy, map->y0);
    rect parts[WINDOW_SIDE / STRIP_HEIGHT];
    int count = 0;
    for (int y = box.top; y < box.bottom; y += STRIP_HEIGHT) {
        /* Places beyond the picture are clamped into the first and last strips. */
        interval rows = {y == box.top ? all_rows.low : y - 1,
                         y + STRIP_HEIGHT >= box.bottom ? all_rows.high : y + STRIP_HEIGHT};
        interval columns = slant_clip(sides[0], rows, slant_clip(sides[1], rows, (interval){-INFINITY, INFINITY}));
        int left = ROUND_DOWN(floor_within(columns.low - 0.5, box.left, box.right - 1), GROUP);
        parts[count++] = (rect){left, y, floor_within(columns.high + 2.5, left + 1, box.right), y + STRIP_HEIGHT};
    }
    for (int i = 0, asked = 0; i < count; i++) {
        for (; asked < count && parts[asked].top <= parts[i].top + PREFETCH_ROWS; asked++)
            source_prefetch(&self->from->texture, parts[asked].left, parts[asked].right, parts[asked].top);
        decode_strip(self, parts[i].left, parts[i].right, parts[i].top, parts[i].top - box.top);
    }
}

/* A row of the window, when the axes are kept. */
static const texel *row_at(sampler *self, unsigned row)
{
    const int number = (int)(row / STRIP_HEIGHT), slot = number & 1, y = self->box.top + number * STRIP_HEIGHT;
    if (self->held[slot] != number) {
        if (y + PREFETCH_ROWS < self->box.bottom)
            source_prefetch(&self->from->texture, self->box.left, self->box.right, y + PREFETCH_ROWS);
        decode_strip(self, self->box.left, self->box.right, y, slot * STRIP_HEIGHT);
        self->held[slot] = number;
    }
    return self->decoded.texels + row % (2 * STRIP_HEIGHT) * self->decoded.stride;
}

static int32_t to_position(double texels, double limit)
{
    return (int32_t)lrint(CLAMP(texels, -limit, limit) * (1 << POSITION_BITS));
}

static void place_window(sampler *self, rect area)
{
    rect box = layer_footprint(self->from, area);
    box.left = ROUND_DOWN(box.left, GROUP);
    box.top = ROUND_DOWN(box.top, STRIP_HEIGHT);
    const int width = box.right - box.left, height = box.bottom - box.top;
    self->box = box;
    /* An odd number of cache lines spreads a column over the whole cache. */
    self->decoded = (window){.texels = self->room + LEAD,
                             .stride = ROUND_UP(width + STRIP_SLACK, 16) | 16,
                             .last = {(width - 1) << POSITION_BITS, (height - 1) << POSITION_BITS},
                             .premultiply = self->from->premultiply};
    assert(self->decoded.stride <= WINDOW_SIDE && height + 2 * STRIP_HEIGHT <= WINDOW_SIDE);

    const affine *map = &self->from->map.to_texels;
    self->left = ROUND_DOWN(area.left, GROUP);
    self->top = area.top;
    self->origin = (position){to_position(map->xx * self->left + map->xy * self->top + map->x0 - box.left, WINDOW_SIDE),
                              to_position(map->yx * self->left + map->yy * self->top + map->y0 - box.top, WINDOW_SIDE)};
    self->step_x = (position){to_position(map->xx, 2), to_position(map->yx, 2)};
    self->step_y = (position){to_position(map->xy, 2), to_position(map->yy, 2)};
}

void sampler_begin(sampler *self, const kernels *run, const layer *from, rect area)
{
    self->run = run;
    self->from = from;
    self->held[0] = self->held[1] = -1;
    if (from->way != SAMPLING_COLOR)
        place_window(self, area);
    if (from->way == SAMPLING_LINES)
        decode_slanted(self, area);
    if (from->way == SAMPLING_COPY || from->way == SAMPLING_COLUMNS)
        for (int y = 0; y < PREFETCH_ROWS; y += STRIP_HEIGHT)
            source_prefetch(&from->texture, self->box.left, self->box.right, self->box.top + y);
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

const texel *sampler_texels(sampler *self, int x, int y)
{
    const position place = place_of(self, x, y);
    return row_at(self, CLAMP(place.y, 0, self->decoded.last.y) >> POSITION_BITS) + (place.x >> POSITION_BITS);
}

static const row_pair *rows_of(sampler *self, int y)
{
    const int32_t unclamped = place_of(self, self->left, y).y, place = CLAMP(unclamped, 0, self->decoded.last.y);
    row_pair *rows = &self->rows;
    rows->above = row_at(self, place >> POSITION_BITS);
    rows->below_weight = place >> (POSITION_BITS - 15) & SAMPLE_ONE;
    rows->below = row_at(self, (place >> POSITION_BITS) + (rows->below_weight > 0));
    rows->premultiply = self->decoded.premultiply;
    return rows;
}

static const column_taps *taps_of(const sampler *self, int x)
{
    return self->taps + (x - self->left) / 4;
}

void sampler_read(sampler *self, sample *out, int x, int y, int count)
{
    switch (self->from->way) {
    case SAMPLING_COLOR:
        self->run->fill(out, self->from->color, count);
        break;
    case SAMPLING_COPY:
        self->run->widen(out, sampler_texels(self, x, y), count);
        break;
    case SAMPLING_COLUMNS:
        self->run->sample_columns(out, rows_of(self, y), taps_of(self, x), count);
        break;
    case SAMPLING_LINES:
        self->run->sample_line(out, &self->decoded, place_of(self, x, y), self->step_x, count);
        break;
    }
}

void sampler_blend(sampler *self, sample *backdrop, bool opaque, const sample *weights, int x, int y, int count)
{
    const layer *from = self->from;
    const bool fades = opaque && from->form == FORM_OPAQUE && from->mode == BLEND_NORMAL;
    if (fades && from->way == SAMPLING_COLUMNS) {
        self->run->fade_columns(backdrop, weights, rows_of(self, y), taps_of(self, x), count);
    } else if (fades && from->way == SAMPLING_LINES) {
        self->run->fade_line(backdrop, weights, &self->decoded, place_of(self, x, y), self->step_x, count);
    } else {
        _Alignas(64) sample samples[TILE_WIDTH];
        sampler_read(self, samples, x, y, count);
        self->run->blend(backdrop, &(blend_row){samples, weights, from->form, from->mode, opaque}, count);
    }
}
