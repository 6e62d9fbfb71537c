/* The effects that change colours and nothing else. */
#include <math.h>

#include "effects/parts.h"

static recolor_step scaling(float gain, float lift)
{
    return (recolor_step){RECOLOR_MATRIX, {{gain, 0, 0, lift}, {0, gain, 0, lift}, {0, 0, gain, lift}}};
}

static uint32_t add_scaling(const effect_call *call, float gain, float lift)
{
    const recolor_step step = scaling(gain, lift);
    return gain == 1 && lift == 0 ? EFFECT_NO_PASS : effect_recolor(call, &step, 1, EFFECT_NO_PASS);
}

typedef struct fx_invert {
    float amount;
} fx_invert;

static const scrim_field fx_invert_fields[] = {
    SCRIM_FIELD(fx_invert, amount, .initial = "1", SHARE, .help = "1 is the negative, and 0.5 flat grey."),
};

static uint32_t add_invert(const effect_call *call)
{
    const fx_invert *own = call->values;
    return add_scaling(call, 1 - 2 * own->amount, own->amount);
}

EFFECT(fx_invert, "fx.invert", "Turns colours into their opposites.", add_invert, .keeps_opaque = true);

typedef struct fx_brightness {
    float brightness, contrast;
} fx_brightness;

static const scrim_field fx_brightness_fields[] = {
    SCRIM_FIELD(fx_brightness, brightness, .min = -1, .max = 1, .live = true, .help = "Is added to each channel."),
    SCRIM_FIELD(fx_brightness, contrast, .initial = "1", .max = 10, .live = true,
                .help = "Multiplies each channel's distance from mid grey."),
};

static uint32_t add_brightness(const effect_call *call)
{
    const fx_brightness *own = call->values;
    return add_scaling(call, own->contrast, (1 - own->contrast) / 2 + own->brightness);
}

EFFECT(fx_brightness, "fx.brightness_contrast", "Makes a picture lighter or darker, and harder or softer.",
       add_brightness, .keeps_opaque = true);

typedef struct fx_levels {
    float in_black, in_white, gamma, out_black, out_white;
} fx_levels;

static const scrim_field fx_levels_fields[] = {
    SCRIM_FIELD(fx_levels, in_black, SHARE, .help = "The value that becomes `out_black`."),
    SCRIM_FIELD(fx_levels, in_white, .initial = "1", SHARE, .help = "The value that becomes `out_white`."),
    SCRIM_FIELD(fx_levels, gamma, .initial = "1", .min = 0.1, .max = 10, .live = true,
                .help = "Above 1 lightens what lies between."),
    SCRIM_FIELD(fx_levels, out_black, SHARE, .help = "The darkest result."),
    SCRIM_FIELD(fx_levels, out_white, .initial = "1", SHARE, .help = "The lightest result."),
};

static uint32_t add_levels(const effect_call *call)
{
    const fx_levels *own = call->values;
    recolor_step steps[3];
    size_t count = 0;
    if (own->in_black != 0 || own->in_white != 1) {
        float line[2];
        ramp_between(line, own->in_black, fabsf(own->in_white - own->in_black));
        const float way = own->in_white < own->in_black ? -1 : 1;
        steps[count++] = scaling(way * line[0], way * line[1]);
    }
    if (own->gamma != 1)
        steps[count++] = (recolor_step){RECOLOR_POWER, {{1 / own->gamma}}};
    if (own->out_black != 0 || own->out_white != 1)
        steps[count++] = scaling(own->out_white - own->out_black, own->out_black);
    return count ? effect_recolor(call, steps, count, EFFECT_NO_PASS) : EFFECT_NO_PASS;
}

EFFECT(fx_levels, "fx.levels", "Stretches one range of values over another.", add_levels, .keeps_opaque = true);

typedef struct fx_hue {
    float hue, saturation;
} fx_hue;

static const scrim_field fx_hue_fields[] = {
    SCRIM_FIELD(fx_hue, hue, .unit = "degrees", .live = true, .help = "120 turns red into green, and green into blue."),
    SCRIM_FIELD(fx_hue, saturation, .initial = "1", .max = 10, .live = true, .help = "0 is grey."),
};

static uint32_t add_hue(const effect_call *call)
{
    static const float luma[3] = {LUMA_SHARES};
    const fx_hue *own = call->values;
    const double angle = fmod(own->hue, 360) * M_PI / 180;
    if (angle == 0 && own->saturation == 1)
        return EFFECT_NO_PASS;
    /* A turn about the grey axis, in which each channel takes from itself, the one before and the one after. */
    double turn[3];
    for (int i = 0; i < 3; i++)
        turn[i] = (1 + 2 * cos(angle - i * 2 * M_PI / 3)) / 3;
    recolor_step step = {RECOLOR_MATRIX};
    for (int from = 0; from < 3; from++) {
        double grey = 0;
        for (int to = 0; to < 3; to++)
            grey += luma[to] * turn[(to - from + 3) % 3];
        for (int to = 0; to < 3; to++)
            step.rows[to][from] = (float)(grey + own->saturation * (turn[(to - from + 3) % 3] - grey));
    }
    return effect_recolor(call, &step, 1, EFFECT_NO_PASS);
}

EFFECT(fx_hue, "fx.hue_saturation", "Turns colours round the wheel, and makes them stronger or weaker.", add_hue,
       .keeps_opaque = true);
