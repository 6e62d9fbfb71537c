#include "cpu/layer.h"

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

static sampling sampling_of(affine map, bool on_grid)
{
    /* A half turn leaves a trace of a sine. */
    if (fabs(map.xy) + fabs(map.yx) > 1e-9)
        return SAMPLING_LINES;
    return on_grid && map.xx == 1 ? SAMPLING_COPY : SAMPLING_COLUMNS;
}

static void set_texture(layer *self, const plan_draw *draw, const picture *pixels)
{
    self->texture = source_make(pixels, draw->alpha);
    self->map = texel_map_make(draw->to_source, pixels, self->shape.bounds);
    self->way = sampling_of(self->map.to_texels, self->map.on_grid);

    /* Texels that are only copied stay straight, which keeps the colour of the faintest exact. */
    bool filtered = self->texture.form == FORM_STRAIGHT && !self->map.on_grid;
    self->form = filtered ? FORM_PREMULTIPLIED : self->texture.form;
    self->premultiply = filtered && !layer_is_shrunk(self);
}

bool layer_make(layer *made, const plan_draw *draw, const picture *pixels, rect canvas)
{
    *made = (layer){.opacity = to_fixed(draw->opacity), .mode = draw->mode, .map.shrink = {1, 1}};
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
    return texel_map_is_shrunk(&self->map);
}

bool layer_fills(const layer *self, rect area)
{
    return self->form == FORM_OPAQUE && self->opacity == SAMPLE_ONE &&
           outline_overlap(&self->shape, area) == OVERLAP_ALL;
}

rect layer_footprint(const layer *self, rect area)
{
    const affine *map = &self->map.to_texels;
    interval x = rect_project(area, map->xx, map->xy, map->x0), y = rect_project(area, map->yx, map->yy, map->y0);
    /* The texel after a place counts only if the place is past a centre. */
    const double after = 2 - 1e-6;
    return (rect){floor_within(x.low, 0, self->map.width - 1), floor_within(y.low, 0, self->map.height - 1),
                  floor_within(x.high + after, 1, self->map.width), floor_within(y.high + after, 1, self->map.height)};
}
