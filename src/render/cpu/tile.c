#include "cpu/tile.h"

#include <string.h>

tile_painter *tile_painter_create(const kernels *run)
{
    tile_painter *self = memory_aligned(sizeof *self);
    memset(self, 0, sizeof *self);
    self->run = run;
    return self;
}

static size_t tiles_across(const picture *canvas)
{
    return (size_t)(canvas->width + TILE_WIDTH - 1) / TILE_WIDTH;
}

size_t tile_count(const picture *canvas)
{
    return tiles_across(canvas) * (size_t)((canvas->height + TILE_HEIGHT - 1) / TILE_HEIGHT);
}

rect tile_area(const picture *canvas, size_t index)
{
    int left = (int)(index % tiles_across(canvas)) * TILE_WIDTH,
        top = (int)(index / tiles_across(canvas)) * TILE_HEIGHT;
    return (rect){left, top, MIN(left + TILE_WIDTH, canvas->width), MIN(top + TILE_HEIGHT, canvas->height)};
}

const layer *tile_base(const layer *layers, size_t count, rect area)
{
    for (size_t i = count; i-- > 0;)
        if (layers[i].mode == BLEND_NORMAL && layer_fills(&layers[i], area))
            return &layers[i];
    return NULL;
}

static texel *texel_at(const picture *pixels, int x, int y)
{
    return (texel *)(pixels->planes[0] + y * pixels->strides[0]) + x;
}

static sample weight_of(uint16_t value)
{
    return (sample){{value, value, value, value}};
}

/* Sets the weights of pixels that the layer may not cover whole. */
static void weigh_edge(tile_painter *self, const layer *from, span row, int y, int left, int right)
{
    for (int x = left; x < right; x++) {
        double coverage = x >= row.left && x < row.right ? outline_coverage(&from->shape, x, y) : 0;
        self->weights[x - self->area.left] = weight_of(floor_within(coverage * from->opacity + 0.5, 0, SAMPLE_ONE));
    }
}

static void weigh_whole(tile_painter *self, const layer *from, int left, int right)
{
    left = ROUND_DOWN(left, GROUP);
    self->run->fill(self->weights + (left - self->area.left), weight_of(from->opacity), ROUND_UP(right, GROUP) - left);
}

/* `self->weights` holds the layer's opacity before and after. */
static void blend_span(tile_painter *self, const layer *from, span row, int y)
{
    const int left = ROUND_DOWN(row.left, GROUP), right = ROUND_UP(row.right, GROUP), column = left - self->area.left;
    const bool has_edge = left < row.inner_left || right > row.inner_right;
    if (has_edge) {
        weigh_edge(self, from, row, y, left, row.inner_left);
        weigh_edge(self, from, row, y, row.inner_right, right);
    }
    sampler_blend(&self->reader, self->pixels[y - self->area.top] + column, self->opaque, self->weights + column, left,
                  y, right - left);
    if (has_edge) {
        weigh_whole(self, from, left, row.inner_left);
        weigh_whole(self, from, row.inner_right, right);
    }
}

static void blend_layer(tile_painter *self, const layer *from)
{
    const overlap covered = outline_overlap(&from->shape, self->area);
    if (covered == OVERLAP_NONE)
        return;
    const rect box = rect_intersection(self->area, from->shape.bounds);
    span rows[TILE_HEIGHT];
    rect touched = {0};
    for (int y = box.top; y < box.bottom; y++) {
        span row = covered == OVERLAP_ALL ? (span){box.left, box.left, box.right, box.right}
                                          : outline_span(&from->shape, y, box.left, box.right);
        touched = rect_union(touched, (rect){row.left, y, row.right, y + 1});
        rows[y - box.top] = row;
    }
    if (rect_is_empty(touched))
        return;

    sampler_begin(&self->reader, self->run, from, touched);
    self->run->fill(self->weights, weight_of(from->opacity), TILE_WIDTH);
    for (int y = box.top; y < box.bottom; y++)
        if (rows[y - box.top].left < rows[y - box.top].right)
            blend_span(self, from, rows[y - box.top], y);
    self->opaque |= layer_fills(from, self->area);
}

static bool touches_any(const layer *layers, size_t count, rect area)
{
    for (size_t i = 0; i < count; i++)
        if (outline_overlap(&layers[i].shape, area) != OVERLAP_NONE)
            return true;
    return false;
}

bool tile_composite(tile_painter *self, picture *out, rect area, sample background, const layer *layers, size_t count)
{
    const int width = area.right - area.left;
    const layer *base = tile_base(layers, count, area);
    const size_t first = base ? (size_t)(base - layers) + 1 : 0;
    if (base)
        sampler_begin(&self->reader, self->run, base, area);
    if (base && base->way == SAMPLING_COPY && !touches_any(base + 1, count - first, area)) {
        for (int y = area.top; y < area.bottom; y++)
            self->run->copy_opaque(texel_at(out, area.left, y), sampler_texels(&self->reader, area.left, y), width);
        return true;
    }

    self->area = area;
    self->opaque = base || background.channels[3] == SAMPLE_ONE;
    for (int y = area.top; y < area.bottom; y++) {
        prefetch_bytes(texel_at(out, area.left, y), width * (int)sizeof(texel));
        if (base)
            sampler_read(&self->reader, self->pixels[y - area.top], area.left, y, ROUND_UP(width, GROUP));
        else
            self->run->fill(self->pixels[y - area.top], background, ROUND_UP(width, GROUP));
    }
    for (size_t i = first; i < count; i++)
        blend_layer(self, &layers[i]);
    for (int y = area.top; y < area.bottom; y++)
        self->run->narrow(texel_at(out, area.left, y), self->pixels[y - area.top], self->opaque, width);
    return self->opaque;
}

/* Goes by way of a copy, because the last group of a row may reach past the picture. */
static void read_row(tile_painter *self, sample *out, const texel *in, int width)
{
    memcpy(self->reader.room, in, (size_t)width * sizeof *in);
    self->run->widen(out, self->reader.room, ROUND_UP(width, GROUP));
}

bool tile_mix(tile_painter *self, picture *out, rect area, const picture *from, const picture *to, float amount)
{
    const int width = area.right - area.left;
    const bool opaque = from->opaque && to->opaque;
    for (int y = area.top; y < area.bottom; y++) {
        read_row(self, self->pixels[0], texel_at(from, area.left, y), width);
        read_row(self, self->pixels[1], texel_at(to, area.left, y), width);
        self->run->mix(self->pixels[0], self->pixels[1], amount, ROUND_UP(width, GROUP));
        self->run->narrow(texel_at(out, area.left, y), self->pixels[0], opaque, width);
    }
    return opaque;
}
