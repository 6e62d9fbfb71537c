#include "effects/parts.h"

uint32_t effect_add_pass(const effect_call *call, pass_kind kind, uint32_t input, uint32_t other, const void *details,
                         size_t size)
{
    const uint32_t pass = plan_add_pass(call->plan, kind, plan_key(call->key, kind), call->size);
    plan_add_input(call->plan, SOURCE_PASS, input);
    if (other != EFFECT_NO_PASS)
        plan_add_input(call->plan, SOURCE_PASS, other);
    plan_add_details(call->plan, details, size);
    return pass;
}

static bool can_extend(const effect_call *call, uint32_t pass, size_t count, uint32_t other)
{
    const plan_pass *last = &ARRAY_LAST(call->plan->passes);
    return pass == call->plan->passes.count - 1 && last->kind == PASS_RECOLOR && effect_input_is_sole(call, pass) &&
           last->details.count / sizeof(recolor_step) + count <= RECOLOR_MOST_STEPS &&
           (other == EFFECT_NO_PASS || (other < pass && last->inputs.count == 1));
}

uint32_t effect_recolor(const effect_call *call, const recolor_step *steps, size_t count, uint32_t other)
{
    const uint32_t input = effect_input(call, 0);
    if (!can_extend(call, input, count, other))
        return effect_add_pass(call, PASS_RECOLOR, input, other, steps, count * sizeof *steps);
    if (other != EFFECT_NO_PASS)
        plan_add_input(call->plan, SOURCE_PASS, other);
    plan_add_details(call->plan, steps, count * sizeof *steps);
    return input;
}

void ramp_between(float line[2], float from, float width)
{
    line[0] = 1 / MAX(width, 1e-4F);
    line[1] = -from * line[0];
}
