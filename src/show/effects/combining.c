/* The effects that join two pictures. */
#include "show/effects/kind.h"

typedef struct fx_mix {
    float amount;
} fx_mix;

static const scrim_field mix_fields[] = {
    SCRIM_FIELD(fx_mix, amount, .initial = "0.5", .max = 1, .live = true, .help = "0 is all `a`, and 1 is all `b`."),
};

static const char *mix_input(const scrim_world *world, scrim_component component, size_t index)
{
    (void)world, (void)component;
    return index < 2 ? SCRIM_NAMES("a", "b")[index] : NULL;
}

static uint32_t add_mix(const effect_call *call)
{
    const fx_mix *own = call->values;
    if (own->amount <= 0)
        return EFFECT_NO_PASS;
    const uint32_t to = effect_input(call, 1);
    if (own->amount >= 1)
        return to;
    const uint32_t from = effect_input(call, 0), pass = plan_add_pass(call->plan, PASS_MIX, call->key, call->size);
    plan_add_input(call->plan, SOURCE_PASS, from);
    plan_add_input(call->plan, SOURCE_PASS, to);
    plan_add_details(call->plan, &own->amount, sizeof own->amount);
    return pass;
}

static const effect_kind mix_kind = {add_mix, mix_input, .keeps_opaque = true};

const scrim_component_desc fx_mix_desc = SCRIM_COMPONENT(fx_mix, .name = "fx.mix", SCRIM_FIELDS(mix_fields),
                                                         .implements = SCRIM_ROLES({"filter", &mix_kind}),
                                                         .help = "Dissolves from its input `a` to its input `b`.");
