#include "base/shared.h"
#include "base/text.h"
#include "color/bake.h"
#include "color/config.h"

typedef struct whole_palette {
    palette shown; /* first */
    const color_config *config;
    const char *blending_space;
    bool linear;
} whole_palette;

static const lut *bake(const whole_palette *self, const char *from, const char *to, const char *view,
                       scrim_status *status)
{
    ocio_transform *transform = ocio_transform_create(self->config->parsed, from, to, view, status);
    if (!transform)
        return NULL;
    const lut *baked = bake_transform(transform, self->linear && text_equal(from, self->blending_space));
    ocio_transform_destroy(transform);
    return baked;
}

static void finish_palette(void *block)
{
    const whole_palette *self = block;
    shared_release(self->shown.to_working);
    shared_release(self->shown.from_working);
    shared_release(self->config);
}

const palette *color_palette_create(const color_config *config, const char *space, const char *working_space,
                                    scrim_status *status)
{
    whole_palette *self = shared_create(sizeof *self, finish_palette);
    palette *made = &self->shown;
    self->config = shared_retain(config);
    self->blending_space = shared_attach_text(self, *working_space ? working_space : space);
    self->linear = *working_space;
    made->basis = text_hash(self->blending_space);
    if (!*working_space || ((made->to_working = bake(self, space, working_space, NULL, status)) &&
                            (made->from_working = bake(self, working_space, space, NULL, status))))
        return made;
    shared_release(self);
    return NULL;
}

const color_config *color_palette_config(const palette *self)
{
    return ((const whole_palette *)self)->config;
}

static void finish_conversion(void *block)
{
    shared_release(((color_conversion *)block)->baked);
}

static const color_conversion *conversion_of(const palette *show, const lut *baked)
{
    if (!baked)
        return NULL;
    color_conversion *made = shared_create(sizeof *made, finish_conversion);
    *made = (color_conversion){show->basis, baked};
    return made;
}

const color_conversion *color_input_create(const palette *show, const char *space, scrim_status *status)
{
    const whole_palette *whole = (const whole_palette *)show;
    return conversion_of(show, bake(whole, space, whole->blending_space, NULL, status));
}

const color_conversion *color_display_create(const palette *show, const char *display, const char *view,
                                             scrim_status *status)
{
    const whole_palette *whole = (const whole_palette *)show;
    return conversion_of(show, bake(whole, whole->blending_space, display, view, status));
}
