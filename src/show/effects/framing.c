/* The effects that depend on where a pixel lies. */
#include <math.h>
#include <string.h>

#include "effects/parts.h"

typedef struct fx_crop {
    float left, right, top, bottom, feather;
} fx_crop;

static const scrim_field fx_crop_fields[] = {
    SCRIM_FIELD(fx_crop, left, .max = PICTURE_MAX_SIDE, PIXELS, .help = "What is cut off that side."),
    SCRIM_FIELD(fx_crop, right, .max = PICTURE_MAX_SIDE, PIXELS, .help = "What is cut off that side."),
    SCRIM_FIELD(fx_crop, top, .max = PICTURE_MAX_SIDE, PIXELS, .help = "What is cut off that side."),
    SCRIM_FIELD(fx_crop, bottom, .max = PICTURE_MAX_SIDE, PIXELS, .help = "What is cut off that side."),
    SCRIM_FIELD(fx_crop, feather, .max = PICTURE_MAX_SIDE, PIXELS,
                .help = "How far inside each side the fade reaches."),
};

/* Even a hard side takes a pixel to fade in, so that it moves smoothly. */
static void set_sides(float row[4], float low, float high, float feather)
{
    ramp_between(row, low - 0.5F, feather + 1);
    row[2] = -row[0];
    row[3] = (high + 0.5F) * row[0];
}

static uint32_t add_crop(const effect_call *call)
{
    const fx_crop *own = call->values;
    if (own->left + own->right + own->top + own->bottom + own->feather == 0)
        return EFFECT_NO_PASS;
    recolor_step step = {RECOLOR_FRAME};
    set_sides(step.rows[0], own->left, (float)call->size[0] - own->right, own->feather);
    set_sides(step.rows[1], own->top, (float)call->size[1] - own->bottom, own->feather);
    return effect_recolor(call, &step, 1, EFFECT_NO_PASS);
}

EFFECT(fx_crop, "fx.crop", "Makes the sides of a picture transparent. The rest stays where it is.", add_crop,
       .light_inputs = 1);

typedef struct fx_vignette {
    float amount, radius, softness, center[2], color[4];
} fx_vignette;

static const scrim_field fx_vignette_fields[] = {
    SCRIM_FIELD(fx_vignette, amount, .initial = "0.75", SHARE, .help = "How far the outside goes towards `color`."),
    SCRIM_FIELD(fx_vignette, radius, .initial = "0.5", .max = 4, .live = true,
                .help = "Of the oval that is left alone. At 1 it touches the picture's sides."),
    SCRIM_FIELD(fx_vignette, softness, .initial = "0.9", .max = 4, .live = true,
                .help = "How much further out the fade ends."),
    SCRIM_FIELD(fx_vignette, center, .min = -4, .max = 4, .live = true,
                .help = "The picture runs from -1 to 1, with y up."),
    SCRIM_FIELD(fx_vignette, color, .meaning = SCRIM_COLOR, .initial = "[0, 0, 0, 1]", .live = true,
                .help = "Its alpha multiplies `amount`."),
};

static uint32_t add_vignette(const effect_call *call)
{
    const fx_vignette *own = call->values;
    recolor_step step = {
        RECOLOR_OVAL,
        {{2.0F / (float)call->size[0], -1 - own->center[0], 2.0F / (float)call->size[1], own->center[1] - 1}}};
    ramp_between(step.rows[1], own->radius, own->softness);
    memcpy(step.rows[2], own->color, sizeof own->color);
    step.rows[2][3] *= own->amount;
    return step.rows[2][3] > 0 ? effect_recolor(call, &step, 1, EFFECT_NO_PASS) : EFFECT_NO_PASS;
}

EFFECT(fx_vignette, "fx.vignette", "Darkens or tints a picture towards its corners.", add_vignette,
       .keeps_opaque = true);
