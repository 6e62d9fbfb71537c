/* The effects that make a pixel from its neighbours. */
#include <math.h>

#include "effects/parts.h"

/* Below this sigma, a neighbour's weight is too small to show. */
static const float least_sigma = 0.2F;

static uint32_t add_smoothing(const effect_call *call, smoothing how)
{
    return effect_add_pass(call, PASS_SMOOTH, effect_input(call, 0), EFFECT_NO_PASS, &how, sizeof how);
}

typedef struct fx_blur {
    float radius;
} fx_blur;

static const scrim_field fx_blur_fields[] = {
    SCRIM_FIELD(fx_blur, radius, .max = 1000, PIXELS, .help = "The Gaussian's sigma."),
};

static uint32_t add_blur(const effect_call *call)
{
    const fx_blur *own = call->values;
    return own->radius < least_sigma ? EFFECT_NO_PASS : add_smoothing(call, (smoothing){SMOOTH_GAUSSIAN, own->radius});
}

EFFECT(fx_blur, "fx.blur", "A Gaussian blur.", add_blur, .keeps_opaque = true, .light_inputs = 1);

typedef struct fx_sharpen {
    float amount, radius;
} fx_sharpen;

static const scrim_field fx_sharpen_fields[] = {
    SCRIM_FIELD(fx_sharpen, amount, .initial = "1", .max = 5, .live = true,
                .help = "How much of its difference from a blurred copy is added to the picture."),
    SCRIM_FIELD(fx_sharpen, radius, .initial = "1", .max = 1000, PIXELS, .help = "The sigma of that blur."),
};

static uint32_t add_sharpen(const effect_call *call)
{
    const fx_sharpen *own = call->values;
    if (own->amount == 0 || own->radius < least_sigma)
        return EFFECT_NO_PASS;
    const smoothing how = {SMOOTH_GAUSSIAN, own->radius};
    const recolor_step step = {RECOLOR_SHARPEN, {{own->amount}}};
    const uint32_t input = effect_input(call, 0);
    const uint32_t blurred = effect_add_pass(call, PASS_SMOOTH, input, EFFECT_NO_PASS, &how, sizeof how);
    return effect_add_pass(call, PASS_RECOLOR, input, blurred, &step, sizeof step);
}

EFFECT(fx_sharpen, "fx.sharpen", "An unsharp mask.", add_sharpen, .keeps_opaque = true);

typedef struct fx_edge {
    float amount, gain;
} fx_edge;

static const scrim_field fx_edge_fields[] = {
    SCRIM_FIELD(fx_edge, amount, .initial = "1", SHARE, .help = "0 is the picture, and 1 only its edges, on black."),
    SCRIM_FIELD(fx_edge, gain, .initial = "1", .max = 20, .live = true,
                .help = "At 1, a step from black to white gives white."),
};

static uint32_t add_edge(const effect_call *call)
{
    const fx_edge *own = call->values;
    const edging how = {own->amount, own->gain};
    return how.amount == 0 ? EFFECT_NO_PASS
                           : effect_add_pass(call, PASS_EDGES, effect_input(call, 0), EFFECT_NO_PASS, &how, sizeof how);
}

EFFECT(fx_edge, "fx.edge", "Shows where colours change.", add_edge, .keeps_opaque = true);

typedef struct fx_pixelate {
    int32_t size;
} fx_pixelate;

static const scrim_field fx_pixelate_fields[] = {
    SCRIM_FIELD(fx_pixelate, size, .initial = "16", .min = 1, .max = 4096, PIXELS, .help = "The side of a square."),
};

static uint32_t add_pixelate(const effect_call *call)
{
    const fx_pixelate *own = call->values;
    return own->size < 2 ? EFFECT_NO_PASS : add_smoothing(call, (smoothing){SMOOTH_CELLS, (float)own->size});
}

EFFECT(fx_pixelate, "fx.pixelate", "Gives each square of a grid its mean colour.", add_pixelate, .keeps_opaque = true,
       .light_inputs = 1);

typedef struct fx_aberration {
    float amount, offset[2];
} fx_aberration;

static const scrim_field fx_aberration_fields[] = {
    SCRIM_FIELD(fx_aberration, amount, .initial = "8", .min = -1000, .max = 1000, PIXELS,
                .help = "How far red moves outward at the corners. Blue moves inward."),
    SCRIM_FIELD(fx_aberration, offset, .min = -1000, .max = 1000, PIXELS,
                .help = "How far all red moves to the right and up. Blue moves the other way."),
};

static uint32_t add_aberration(const effect_call *call)
{
    const fx_aberration *own = call->values;
    if (own->amount == 0 && own->offset[0] == 0 && own->offset[1] == 0)
        return EFFECT_NO_PASS;
    const float to_corner = hypotf((float)call->size[0], (float)call->size[1]) / 2;
    const remapping how = {REMAP_FRINGE, {own->offset[0], -own->offset[1]}, own->amount / to_corner};
    return effect_add_pass(call, PASS_REMAP, effect_input(call, 0), EFFECT_NO_PASS, &how, sizeof how);
}

EFFECT(fx_aberration, "fx.chromatic_aberration", "Moves red and blue apart, as a poor lens does.", add_aberration,
       .keeps_opaque = true, .light_inputs = 1);
