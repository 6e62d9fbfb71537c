/* The effects that make parts of a picture transparent by their colour. */
#include <math.h>

#include "effects/parts.h"

static const float luma[3] = {LUMA_SHARES};

typedef struct fx_chroma_key {
    float color[4], tolerance, softness, spill;
} fx_chroma_key;

static const scrim_field fx_chroma_key_fields[] = {
    SCRIM_FIELD(fx_chroma_key, color, .meaning = SCRIM_COLOR, .initial = "[0, 1, 0, 1]", .live = true,
                .help = "Of the backdrop."),
    SCRIM_FIELD(fx_chroma_key, tolerance, .initial = "0.4", SHARE,
                .help = "How far a colour may be from it and still vanish. Grey is at 1."),
    SCRIM_FIELD(fx_chroma_key, softness, .initial = "0.2", SHARE, .help = "How much further off colours are solid."),
    SCRIM_FIELD(fx_chroma_key, spill, .initial = "1", SHARE,
                .help = "How much of the backdrop's tint is taken out of what stays."),
};

/* What a channel adds to Cb, for axis 0, or to Cr. */
static float chroma_share(int axis, int channel)
{
    const int own = axis ? 0 : 2;
    return ((float)(channel == own) - luma[channel]) / (2 * (1 - luma[own]));
}

/* Colours within 45 degrees of the key's hue lose chroma along it, at the same luma, until they are that far off. */
static recolor_step spill_step(const float key[2], const float color[3], float amount)
{
    const float length = hypotf(key[0], key[1]), grey = luma[0] * color[0] + luma[1] * color[1] + luma[2] * color[2];
    recolor_step step = {RECOLOR_SPILL};
    for (int i = 0; i < 3; i++) {
        step.rows[0][i] = (key[0] * chroma_share(0, i) + key[1] * chroma_share(1, i)) / length;
        step.rows[1][i] = (key[0] * chroma_share(1, i) - key[1] * chroma_share(0, i)) / length;
        step.rows[2][i] = amount * (grey - color[i]) / length;
    }
    return step;
}

static uint32_t add_chroma_key(const effect_call *call)
{
    const float least_chroma = 0.05F; /* a greyer key has no hue to speak of */
    const fx_chroma_key *own = call->values;
    recolor_step steps[2] = {{RECOLOR_KEY}};
    float key[2] = {0};
    for (int axis = 0; axis < 2; axis++) {
        for (int i = 0; i < 3; i++) {
            steps[0].rows[axis][i] = chroma_share(axis, i);
            key[axis] += chroma_share(axis, i) * own->color[i];
        }
        steps[0].rows[axis][3] = -key[axis];
    }
    const float length = hypotf(key[0], key[1]), unit = MAX(length, least_chroma);
    ramp_between(steps[0].rows[2], own->tolerance * unit, own->softness * unit);
    const bool spills = own->spill > 0 && length >= least_chroma;
    if (spills)
        steps[1] = spill_step(key, own->color, own->spill);
    return effect_recolor(call, steps, 1 + spills, EFFECT_NO_PASS);
}

EFFECT(fx_chroma_key, "fx.chroma_key", "Makes a coloured backdrop transparent.", add_chroma_key);

typedef struct fx_luma_key {
    float threshold, softness;
    bool invert;
} fx_luma_key;

static const scrim_field fx_luma_key_fields[] = {
    SCRIM_FIELD(fx_luma_key, threshold, .initial = "0.1", SHARE, .help = "What is this dark or darker vanishes."),
    SCRIM_FIELD(fx_luma_key, softness, .initial = "0.1", SHARE, .help = "What is this much lighter is solid."),
    SCRIM_FIELD(fx_luma_key, invert, .live = true, .help = "Keeps what would vanish, and nothing else."),
};

static uint32_t add_luma_key(const effect_call *call)
{
    const fx_luma_key *own = call->values;
    recolor_step step = {RECOLOR_KEY, {{LUMA_SHARES}}};
    float *line = step.rows[2];
    ramp_between(line, own->threshold, own->softness);
    if (own->invert) {
        line[0] = -line[0];
        line[1] = 1 - line[1];
    }
    return effect_recolor(call, &step, 1, EFFECT_NO_PASS);
}

EFFECT(fx_luma_key, "fx.luma_key", "Makes dark or light parts transparent.", add_luma_key);
