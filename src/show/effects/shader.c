#include "show/shaders.h"

#include <string.h>

#include "base/shared.h"
#include "picture/placement.h"
#include "show/effects/chain.h"
#include "show/effects/kind.h"
#include "show/schedule.h"
#include "show/transport.h"

static const char *input_name(const scrim_world *world, scrim_component component, size_t index)
{
    const shader *program = ecs_index(world, component);
    return program && index < SHADER_MOST_IMAGES ? program->input_names[index] : NULL;
}

static uint32_t add_imported(const effect_call *call, const shader_image *image, uint64_t key)
{
    picture_shape shape = shape_of_asset(image->source, FIT_STRETCH);
    canvas_view whole = {.from_screen = {.xx = 1, .yy = 1}};
    shape_pixels(&shape, whole.size);
    memcpy(whole.seen + 2, whole.size, sizeof whole.size);
    plan_draw draw = {SOURCE_TEXTURE, (uint32_t)call->plan->textures.count, .opacity = 1};
    place_picture(&shape, &(transform){.scale = {1, 1, 1}}, &whole, &draw);

    uint32_t pass = plan_add_pass(call->plan, PASS_COMPOSITE, key, whole.size);
    ARRAY_PUSH(call->plan->textures, shared_retain(image->pixels));
    ARRAY_PUSH(call->plan->draws, draw);
    call->plan->passes.items[pass].draw_count = 1;
    return pass;
}

static bool has_event_on(const shader *program, const shader_value *values)
{
    for (uint32_t i = 0; i < program->uniform_count; i++)
        if (program->uniforms[i].type == SHADER_EVENT && values[i].on)
            return true;
    return false;
}

static shader_clock clock_of(const effect_call *call, const shader *program)
{
    bool remembers = program->persistent || has_event_on(program, call->values);
    if (!remembers && !program->timed)
        return (shader_clock){0};
    shader_clock now = {MAX(call->ticks, 0), 1 / rational_to_double(call->fps)};
    const transport *state = GET(call->run, keys_timeline(call->run, call->entity), transport);
    if (remembers && state) {
        now.epoch = state->epoch;
        now.running = state->state != TRANSPORT_PAUSED;
    }
    return now;
}

static uint32_t add_passes(const effect_call *call)
{
    const shader *program = ecs_index(call->run, call->component);
    if (!program || !program->checked)
        return EFFECT_NO_PASS;
    uint32_t inputs[SHADER_MOST_IMAGES], input_count = 0;
    for (uint32_t i = 0; i < program->image_count; i++) {
        if (program->images[i].kind == SHADER_INPUT)
            inputs[input_count++] = effect_input(call, i);
        else if (program->images[i].kind == SHADER_IMPORTED)
            inputs[input_count++] = add_imported(call, &program->images[i], plan_key(call->key, i));
    }

    uint32_t pass = plan_add_pass(call->plan, PASS_SHADER, call->key, call->size);
    for (uint32_t i = 0; i < input_count; i++)
        plan_add_input(call->plan, SOURCE_PASS, inputs[i]);
    plan_add_block(call->plan, program);
    plan_add_block(call->plan, program->listens ? call->composed->heard : NULL);
    shader_clock now = clock_of(call, program);
    plan_add_details(call->plan, &now, sizeof now);
    for (uint32_t i = 0; i < program->uniform_count; i++) {
        const shader_uniform *uniform = &program->uniforms[i];
        shader_value value = ((const shader_value *)call->values)[i];
        if (uniform->menu)
            value.whole = uniform->menu[CLAMP(value.whole, 0, (int32_t)uniform->menu_count - 1)];
        plan_add_details(call->plan, &value, sizeof value);
    }
    return pass;
}

static const effect_kind kind = {add_passes, input_name};

void shader_describe(const shader *program, scrim_component_desc *desc)
{
    static const scrim_role as_filter[] = {{"filter", &kind}, {0}}, as_source[] = {{"pass_source", &kind}, {0}};
    desc->implements = program->input_names[0] ? as_filter : as_source;
}

/* Null unless the component is a shader's, and some entity has it. */
static const shader *shader_in_use(const scrim_world *world, scrim_component component)
{
    const ecs_type *type = ecs_type_of(world, component);
    const bool used = type && type->desc.implements->methods == &kind && scrim_component_count(world, component);
    return used ? ecs_index(world, component) : NULL;
}

shader_needs shader_needs_of(const scrim_world *world)
{
    shader_needs needs = {0};
    for (scrim_component each = {1}; each.id < ecs_type_limit(world); each.id++) {
        const shader *program = shader_in_use(world, each);
        if (program)
            needs = (shader_needs){true, needs.sound || program->listens, needs.feedback || program->persistent};
    }
    return needs;
}

static bool layer_has(const scrim_world *world, scrim_entity entity, scrim_component component)
{
    const chain *effects = GET(world, entity, chain);
    for (size_t i = 0; effects && i < effects->nodes.count; i++)
        if (scrim_get(world, ((const scrim_entity *)effects->nodes.items)[i], component))
            return true;
    return scrim_get(world, entity, component);
}

bool shader_feedback_is_on(const scrim_world *world, const scene *now)
{
    for (scrim_component each = {1}; each.id < ecs_type_limit(world); each.id++) {
        const shader *program = shader_in_use(world, each);
        for (size_t i = 0; program && program->persistent && i < now->layers.count; i++)
            if (layer_has(world, now->layers.items[i].entity, each))
                return true;
    }
    return false;
}
