/* The effects that join two pictures. */
#include "effects/parts.h"

#define TWO_INPUTS(function, first, second)                                                        \
    static const char *function(const scrim_world *world, scrim_component component, size_t index) \
    {                                                                                              \
        (void)world, (void)component;                                                              \
        return index == 0 ? (first) : index == 1 ? (second) : NULL;                                \
    }

TWO_INPUTS(mix_input, "a", "b")
TWO_INPUTS(mask_input, "in", "mask")
TWO_INPUTS(displace_input, "in", "map")

typedef struct fx_mix {
    float amount;
} fx_mix;

static const scrim_field fx_mix_fields[] = {
    SCRIM_FIELD(fx_mix, amount, .initial = "0.5", SHARE, .help = "0 is all `a`, and 1 is all `b`."),
};

static uint32_t add_mix(const effect_call *call)
{
    const fx_mix *own = call->values;
    if (own->amount == 0)
        return EFFECT_NO_PASS;
    const uint32_t to = effect_input(call, 1);
    if (own->amount == 1)
        return to;
    return effect_add_pass(call, PASS_MIX, effect_input(call, 0), to, &own->amount, sizeof own->amount);
}

EFFECT(fx_mix, "fx.mix", "Dissolves from its input `a` to its input `b`.", add_mix, mix_input, .keeps_opaque = true,
       .light_inputs = 3);

typedef struct fx_mask {
    enum { MASK_LUMA, MASK_ALPHA, MASK_RED, MASK_GREEN, MASK_BLUE } channel;
    bool invert;
    float amount;
} fx_mask;

static const scrim_field fx_mask_fields[] = {
    SCRIM_FIELD(fx_mask, channel, .choices = SCRIM_NAMES("luma", "alpha", "red", "green", "blue"), .live = true,
                .help = "What is read of the mask. Where it is transparent, all of them are 0."),
    SCRIM_FIELD(fx_mask, invert, .live = true, .help = "Shows the picture where the mask is 0 instead."),
    SCRIM_FIELD(fx_mask, amount, .initial = "1", SHARE, .help = "How completely the rest is hidden."),
};

static uint32_t add_mask(const effect_call *call)
{
    static const recolor_step readings[] = {
        [MASK_LUMA] = {RECOLOR_MASK, {{LUMA_SHARES}}},
        [MASK_ALPHA] = {RECOLOR_MASK, {{0, 0, 0, 1}}},
        [MASK_RED] = {RECOLOR_MASK, {{1}}},
        [MASK_GREEN] = {RECOLOR_MASK, {{0, 1}}},
        [MASK_BLUE] = {RECOLOR_MASK, {{0, 0, 1}}},
    };
    const fx_mask *own = call->values;
    if (own->amount == 0)
        return EFFECT_NO_PASS;
    recolor_step step = readings[own->channel];
    step.rows[1][0] = own->invert ? -own->amount : own->amount;
    step.rows[1][1] = own->invert ? 1 : 1 - own->amount;
    return effect_recolor(call, &step, 1, effect_input(call, 1));
}

EFFECT(fx_mask, "fx.mask", "Shows its input `in` where its input `mask` is light.", add_mask, mask_input,
       .light_inputs = 1);

typedef struct fx_displace {
    float amount[2];
} fx_displace;

static const scrim_field fx_displace_fields[] = {
    SCRIM_FIELD(fx_displace, amount, .initial = "[16, 16]", .min = -4096, .max = 4096, PIXELS,
                .help = "How far full red moves the picture to the right, and full green up. Mid grey moves nothing."),
};

static uint32_t add_displace(const effect_call *call)
{
    const fx_displace *own = call->values;
    if (own->amount[0] == 0 && own->amount[1] == 0)
        return EFFECT_NO_PASS;
    const remapping how = {REMAP_DISPLACE, {own->amount[0], -own->amount[1]}};
    const uint32_t input = effect_input(call, 0);
    return effect_add_pass(call, PASS_REMAP, input, effect_input(call, 1), &how, sizeof how);
}

EFFECT(fx_displace, "fx.displace", "Pushes its input `in` about by the colours of its input `map`.", add_displace,
       displace_input, .keeps_opaque = true, .light_inputs = 1);
