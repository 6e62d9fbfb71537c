#include "cpu/layer.h"

/* In texels: how far from the grid a map may be and still copy pixels. */
#define GRID_TOLERANCE 0.001

static uint16_t to_fixed(float value)
{
    return floor_within(value * (double)SAMPLE_ONE + 0.5, 0, SAMPLE_ONE);
}

sample sample_of_color(const float color[4])
{
    if (!to_fixed(color[3]))
        return (sample){0};
    return (sample){{to_fixed(color[0]), to_fixed(color[1]), to_fixed(color[2]), to_fixed(color[3])}};
}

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

static sampling sampling_of(affine map, bool on_grid)
{
    /* A half turn leaves a trace of a sine. */
    if (fabs(map.xy) + fabs(map.yx) > 1e-9)
        return SAMPLING_LINES;
    return on_grid && map.xx == 1 ? SAMPLING_COPY : SAMPLING_COLUMNS;
}

static void set_texture(layer *self, const plan_draw *draw, const picture *pixels)
{
    const affine *map = &draw->to_source;
    axis x = {map->xx, map->xy, map->x0}, y = {map->yx, map->yy, map->y0};
    self->texture = source_make(pixels, draw->alpha);
    self->shrink[0] = shrink_of(x, pixels->width);
    self->shrink[1] = shrink_of(y, pixels->height);
    double width = pixels->width / self->shrink[0], height = pixels->height / self->shrink[1];
    self->width = (int)ceil(width);
    self->height = (int)ceil(height);

    x = to_texel_axis(x, width);
    y = to_texel_axis(y, height);
    bool on_grid = snap_to_grid(&x, self->shape.bounds) && snap_to_grid(&y, self->shape.bounds);
    self->to_texels = (affine){x.along_x, x.along_y, x.offset, y.along_x, y.along_y, y.offset};
    /* The outline of a prefiltered copy may reach past its last texel, which a plain copy would not clamp. */
    self->way = sampling_of(self->to_texels, on_grid && !layer_is_shrunk(self));

    /* Texels that are only copied stay straight, which keeps the colour of the faintest exact. */
    bool filtered = self->texture.form == FORM_STRAIGHT && (!on_grid || layer_is_shrunk(self));
    self->form = filtered ? FORM_PREMULTIPLIED : self->texture.form;
    self->premultiply = filtered && !layer_is_shrunk(self);
}

bool layer_make(layer *made, const plan_draw *draw, const picture *pixels, rect canvas)
{
    *made = (layer){.opacity = to_fixed(draw->opacity), .mode = draw->mode, .shrink = {1, 1}};
    if (!made->opacity || !outline_make(&made->shape, draw, canvas))
        return false;
    if (draw->source == SOURCE_COLOR) {
        made->color = sample_of_color(draw->color);
        made->form = made->color.channels[3] == SAMPLE_ONE ? FORM_OPAQUE : FORM_STRAIGHT;
        return made->color.channels[3] > 0;
    }
    if (pixels)
        set_texture(made, draw, pixels);
    return pixels;
}

bool layer_is_shrunk(const layer *self)
{
    return self->shrink[0] > 1 || self->shrink[1] > 1;
}

bool layer_fills(const layer *self, rect area)
{
    return self->form == FORM_OPAQUE && self->opacity == SAMPLE_ONE &&
           outline_overlap(&self->shape, area) == OVERLAP_ALL;
}

rect layer_footprint(const layer *self, rect area)
{
    const affine *map = &self->to_texels;
    interval x = rect_project(area, map->xx, map->xy, map->x0), y = rect_project(area, map->yx, map->yy, map->y0);
    /* The texel after a place counts only if the place is past a centre. */
    const double after = 2 - 1e-6;
    return (rect){floor_within(x.low, 0, self->width - 1), floor_within(y.low, 0, self->height - 1),
                  floor_within(x.high + after, 1, self->width), floor_within(y.high + after, 1, self->height)};
}
