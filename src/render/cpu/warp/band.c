#include "cpu/warp/band.h"

#include <string.h>

#define SPAN_ALL (SPAN_OUTLINE | SPAN_ZONE | SPAN_TAPS)
#define SPAN_NOTHING_SHOWS 16U

/* The first pixel whose centre is not before a place. */
static int pixel_from(float place, int low, int high)
{
    const double wanted = CLAMP((double)place - 0.5, low, high);
    return (int)wanted + ((int)wanted < wanted);
}

/* One bit for each side that a corner of a block is wholly beyond, and its needs. A projective map and its slopes have
 * their extremes at a block's corners, or so nearly that a margin covers it. */
static unsigned needs_at(const warp_brush *brush, const facet *part, float x, float y, unsigned *beyond)
{
    const float(*map)[3] = part->map, w = map[2][0] * x + map[2][1] * y + map[2][2];
    *beyond = 0;
    if (!(w > 1e-4F))
        return SPAN_ALL;
    const surface_terms *terms = &brush->layout->terms;
    const float scale = 1 / w;
    unsigned needs = 0;
    float shrink[2] = {0};
    for (int axis = 0; axis < 2; axis++) {
        const float place = (map[axis][0] * x + map[axis][1] * y + map[axis][2]) * scale;
        float squared = 0;
        for (int i = 0; i < 2; i++) {
            const float slope = (map[axis][i] - place * map[2][i]) * scale;
            squared += slope * slope;
            shrink[i] += slope * slope * brush->extent[axis] * brush->extent[axis];
        }
        for (int far = 0; far < 2; far++) {
            const int side = 2 * axis + far;
            const float inside = far ? terms->limit[axis] - place : place, reach = inside * fabsf(inside);
            needs |= reach < squared * 0.2495F ? SPAN_OUTLINE : 0;
            needs |= (far ? 1 - place : place) * terms->zone_scale[side] + terms->zone_offset[side] < 1 ? SPAN_ZONE : 0;
            *beyond |= (unsigned)(reach < -squared) << side;
        }
    }
    return needs | (MAX(shrink[0], shrink[1]) > 4.02F ? SPAN_TAPS : 0);
}

static unsigned needs_of(const warp_brush *brush, const facet *part, rect block)
{
    const mask_image *mask = &brush->layout->mask;
    const rect masked = {mask->left, mask->top, mask->left + mask->width, mask->top + mask->height};
    unsigned needs = !rect_is_empty(rect_intersection(block, masked)) ? SPAN_MASK
                     : mask->elsewhere                                ? 0
                                                                      : SPAN_NOTHING_SHOWS;
    unsigned all_beyond = ~0U;
    for (int i = 0; i < 4; i++) {
        unsigned beyond;
        needs |= needs_at(brush, part, (float)(i & 1 ? block.right - 1 : block.left) + 0.5F,
                          (float)(i & 2 ? block.bottom - 1 : block.top) + 0.5F, &beyond);
        all_beyond &= beyond;
    }
    return all_beyond ? SPAN_NOTHING_SHOWS : needs;
}

/* Whether rows of the source are rows of the result. */
static bool is_copy(const warp_brush *brush, const facet *part)
{
    return brush->layout->placed.exact && part->map[0][0] > fabsf(part->map[0][1]) && !brush->premultiply &&
           brush->tone.brightness == 1 && brush->tone.gamma == 1 && brush->layout->terms.floor == 0;
}

static void copy_span(const warp_span *span)
{
    const warp_brush *brush = span->brush;
    const float(*map)[3] = span->part->map, x = (float)span->x + 0.5F, y = (float)span->y + 0.5F;
    const int last[2] = {brush->source->width - span->count, brush->source->height - 1};
    ptrdiff_t at[2];
    for (int i = 0; i < 2; i++) {
        const float place = (map[i][0] * x + map[i][1] * y + map[i][2]) / (map[2][0] * x + map[2][1] * y + map[2][2]);
        at[i] = floor_within(brush->origin[i] + brush->extent[i] * place + 0.5F, 0, last[i]);
    }
    memcpy(span->out, brush->source->planes[0] + at[1] * brush->source->strides[0] + at[0] * (ptrdiff_t)sizeof(texel),
           (size_t)span->count * sizeof(texel));
}

/* Both facets of an edge take it from the top down, so they agree on it to the last bit. */
static float edge_at(const float top[2], const float bottom[2], float y)
{
    return top[0] + (y - top[1]) * ((bottom[0] - top[0]) / (bottom[1] - top[1]));
}

/* Gives each row's pixels, and returns the box around them. */
static rect find_rows(const facet *part, rect area, int (*rows)[2])
{
    const float(*c)[2] = part->corners;
    rect box = {area.right, pixel_from(c[0][1], area.top, area.bottom), area.left,
                pixel_from(c[2][1], area.top, area.bottom)};
    for (int y = box.top; y < box.bottom; y++) {
        const float centre = (float)y + 0.5F;
        const int upper = centre >= c[1][1] && c[2][1] > c[1][1];
        const int a = pixel_from(edge_at(c[0], c[2], centre), area.left, area.right);
        const int b = pixel_from(edge_at(c[upper], c[upper + 1], centre), area.left, area.right);
        rows[y - area.top][0] = MIN(a, b);
        rows[y - area.top][1] = MAX(a, b);
        box.left = MIN(box.left, MIN(a, b));
        box.right = MAX(box.right, MAX(a, b));
    }
    return box;
}

static texel *row_at(const band *self, int y)
{
    return (texel *)(self->out->planes[0] + y * self->out->strides[0]);
}

/* Clearing only what is needed, and only then, spares most pixels a write. */
static void clear_up_to(band *self, int y, int end)
{
    static const texel black[4] = {{{0, 0, 0, 255}}, {{0, 0, 0, 255}}, {{0, 0, 0, 255}}, {{0, 0, 0, 255}}};
    texel *row = row_at(self, y);
    int x = self->set[y - self->area.top];
    for (; x + 4 <= end; x += 4)
        memcpy(row + x, black, sizeof black);
    for (; x < end; x++)
        row[x] = black[0];
    self->set[y - self->area.top] = x;
}

static void paint_span(band *self, warp_span *span, int left, int right, bool copies)
{
    int *set = &self->set[span->y - self->area.top];
    if (left >= right)
        return;
    span->x = left;
    span->count = right - left;
    span->out = row_at(self, span->y) + left;
    span->room = self->out->width - left;
    clear_up_to(self, span->y, span_blends(span) ? right : left);
    *set = MAX(*set, right);
    (copies && span->count <= span->brush->source->width ? copy_span : self->paint)(span);
}

void band_paint(band *self, const warp_brush *brush, const facet *part)
{
    int rows[BAND_HEIGHT][2];
    const rect box = find_rows(part, self->area, rows);
    const bool copies = is_copy(brush, part);
    for (int left = box.left; left < box.right; left += SPAN_MAX_WIDTH) {
        const rect block = {left, box.top, MIN(left + SPAN_MAX_WIDTH, box.right), box.bottom};
        warp_span span = {brush, part, needs_of(brush, part, block)};
        for (span.y = block.top; span.y < block.bottom && !(span.needs & SPAN_NOTHING_SHOWS); span.y++) {
            const int *row = rows[span.y - self->area.top];
            paint_span(self, &span, MAX(row[0], block.left), MIN(row[1], block.right), copies && !span.needs);
        }
    }
}

void band_complete(band *self)
{
    for (int y = self->area.top; y < self->area.bottom; y++)
        clear_up_to(self, y, self->area.right);
}
