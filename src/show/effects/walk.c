/* The walk goes back from the output, and only as far as effects ask for their inputs. */
#include "effects/walk.h"

#include "color/steps.h"
#include "effects/wiring.h"

/* The parts of a layer's key that are not its nodes', which are their handles. */
enum { KEY_BLANK = 1, KEY_SOURCE };

typedef struct node_result {
    enum { RESULT_UNKNOWN, RESULT_PENDING, RESULT_OWN, RESULT_BLANK, RESULT_PASS } state;
    chain_picture picture;
    bool shared; /* more than one input reads it */
} node_result;

typedef struct chain_walk {
    const chain_job *job;
    const chain *wiring;
    size_t depth;
    chain_picture own, blank;
    node_result results[CHAIN_MOST_NODES];
} chain_walk;

typedef struct chain_step {
    chain_walk *walk;
    int node;
    uint32_t light_inputs;
    bool opaque;           /* all the inputs that it has asked for are */
    uint32_t newest_input; /* the last of their passes */
    bool shared;           /* another effect may read that one */
} chain_step;

void chain_scratch_finish(chain_scratch *self)
{
    ARRAY_EACH (each, *self)
        free(*each);
    ARRAY_FREE(*self);
}

static uint32_t call_kind(const chain_job *job, const effect_kind *kind, effect_call call, size_t depth)
{
    while (job->scratch->count <= depth)
        ARRAY_PUSH(*job->scratch, memory_aligned(ECS_MOST_COMPONENT_BYTES));
    live_read(call.run, call.entity, call.component, job->keys, job->scratch->items[depth]);
    call.values = job->scratch->items[depth];
    return kind->add_passes(&call);
}

static node_result result_of(chain_walk *walk, int node);

static node_result work_out(chain_walk *walk, int node)
{
    const chain_job *job = walk->job;
    chain_step step = {walk, node, .opaque = true, .newest_input = EFFECT_NO_PASS};
    effect_call call = job->base;
    call.entity = chain_node(walk->wiring, node);
    call.component = effect_kind_of(call.run, call.entity);
    call.key = plan_key(call.key, call.entity.bits);
    call.step = &step;
    const effect_kind *kind = scrim_component_methods(call.run, call.component, COMPONENT(filter));
    step.light_inputs = kind ? kind->light_inputs : 0;
    effect own = {0};
    LIVE_READ(call.run, call.entity, effect, job->keys, &own);

    const size_t before = call.plan->passes.count;
    uint32_t pass = EFFECT_NO_PASS;
    if (kind && own.enabled) {
        pass = call_kind(job, kind, call, ++walk->depth);
        walk->depth--;
    }
    if (pass == EFFECT_NO_PASS)
        return result_of(walk, chain_feed(call.run, walk->wiring, node, 0));
    bool shared = pass < before || (pass == step.newest_input && step.shared);
    return (node_result){RESULT_PASS, {pass, kind->keeps_opaque && step.opaque, step.light_inputs & 1}, shared};
}

static node_result result_of(chain_walk *walk, int node)
{
    if (node < 0)
        return (node_result){node == WIRE_OWN ? RESULT_OWN : RESULT_BLANK};
    node_result *result = &walk->results[node];
    if (result->state == RESULT_PENDING) /* a cycle, in a template that only a spawned layer uses */
        return (node_result){RESULT_BLANK};
    if (result->state == RESULT_UNKNOWN) {
        result->state = RESULT_PENDING;
        *result = work_out(walk, node);
        result->shared |= chain_reader_count(walk->wiring, node) > 1;
    }
    return *result;
}

static chain_picture blank_picture(chain_walk *walk)
{
    const effect_call *base = &walk->job->base;
    if (walk->blank.pass == EFFECT_NO_PASS)
        walk->blank.pass = plan_add_pass(base->plan, PASS_COMPOSITE, plan_key(base->key, KEY_BLANK), base->size);
    return walk->blank;
}

static chain_picture picture_of(chain_walk *walk, node_result result)
{
    if (result.state == RESULT_PASS)
        return result.picture;
    if (result.state == RESULT_OWN && walk->own.pass == EFFECT_NO_PASS)
        walk->own = walk->job->add_own(walk->job);
    return result.state == RESULT_OWN && walk->own.pass != EFFECT_NO_PASS ? walk->own : blank_picture(walk);
}

uint32_t effect_input(const effect_call *call, size_t index)
{
    chain_step *step = call->step;
    if (!step) { /* nothing is connected to a source */
        return plan_add_pass(call->plan, PASS_COMPOSITE, plan_key(plan_key(call->key, UINT32_MAX), index), call->size);
    }
    node_result result = result_of(step->walk, chain_feed(call->run, step->walk->wiring, step->node, index));
    chain_picture input = picture_of(step->walk, result);
    input.pass = color_convert_between(call->plan, call->run, plan_key(call->key, index), input.pass, input.light,
                                       index < 32 && step->light_inputs >> index & 1);
    step->opaque &= input.opaque;
    if (step->newest_input == EFFECT_NO_PASS || input.pass > step->newest_input) {
        step->newest_input = input.pass;
        step->shared = result.shared || result.state != RESULT_PASS;
    }
    return input.pass;
}

bool effect_input_is_sole(const effect_call *call, uint32_t pass)
{
    return call->step && pass == call->step->newest_input && !call->step->shared;
}

chain_picture chain_add_passes(const chain_job *job)
{
    const chain_picture none = {EFFECT_NO_PASS};
    const chain *wiring = GET(job->base.run, job->base.entity, chain);
    if (!wiring)
        return none;
    chain_walk walk = {job, wiring, .own = none, .blank = none};
    node_result result = result_of(&walk, chain_output(wiring));
    /* An effect may have asked for the layer's own picture and then have left it alone. */
    return result.state == RESULT_OWN ? walk.own : picture_of(&walk, result);
}

chain_picture pass_source_add_passes(const chain_job *job)
{
    effect_call call = job->base;
    call.component = ecs_implementer(call.run, call.entity, COMPONENT(pass_source), (scrim_component){0});
    call.key = plan_key(call.key, KEY_SOURCE);
    const effect_kind *kind = scrim_component_methods(call.run, call.component, COMPONENT(pass_source));
    return (chain_picture){kind ? call_kind(job, kind, call, 0) : EFFECT_NO_PASS, kind && kind->keeps_opaque};
}
