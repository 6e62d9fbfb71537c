#include "color/steps.h"

#include <assert.h>

#include "show/schedule.h"

/* Sets the keys of these passes apart from those of the passes that they stem from. */
static const uint64_t key_part = UINT64_C(0xc0105) << 40;

const palette *color_palette_of(const scrim_world *world)
{
    const bool any = scrim_component_count(world, COMPONENT(color_palette));
    const color_palette *held = any ? GET(world, show_root(world), color_palette) : NULL;
    return held ? held->baked : NULL;
}

bool color_has_working_space(const scrim_world *run)
{
    const palette *show = color_palette_of(run);
    return show && show->to_working;
}

/* While the palette is changing, what was made for the last one is left out. */
static const lut *conversion_of(const scrim_world *run, scrim_entity entity)
{
    const color_converter *own = GET(run, entity, color_converter);
    const palette *show = own ? color_palette_of(run) : NULL;
    return show && own->baked->basis == show->basis ? own->baked->baked : NULL;
}

static void add(color_steps *self, const lut *step)
{
    if (!step || !step->count)
        return;
    assert(self->count < LUT_MOST_IN_PASS);
    self->luts[self->count++] = step;
}

color_steps color_steps_of_layer(const scrim_world *run, scrim_entity owner, const asset *file)
{
    const lut *own = conversion_of(run, owner);
    color_steps steps = {.light = own && color_has_working_space(run)};
    add(&steps, own ? own : file ? file->tone_map : NULL);
    return steps;
}

void color_steps_reach(color_steps *self, const scrim_world *run, bool light)
{
    if (self->light == light || !color_has_working_space(run))
        return;
    add(self, light ? color_palette_of(run)->to_working : color_palette_of(run)->from_working);
    self->light = light;
}

color_steps color_steps_of_output(const scrim_world *run, scrim_entity output)
{
    const lut *display = conversion_of(run, output);
    const color_cube *calibration = GET(run, output, color_cube);
    color_steps steps = {.light = !display && color_has_working_space(run)};
    add(&steps, display);
    color_steps_reach(&steps, run, false);
    add(&steps, calibration ? calibration->baked : NULL);
    return steps;
}

void color_steps_apply(const color_steps *self, float rgb[3])
{
    for (int i = 0; i < self->count; i++)
        lut_apply(self->luts[i], rgb);
    for (int c = 0; c < 3 && !self->light; c++)
        rgb[c] = CLAMP(rgb[c], 0, 1);
}

void color_for_blending(const scrim_world *run, float rgb[3])
{
    color_steps steps = {0};
    color_steps_reach(&steps, run, true);
    color_steps_apply(&steps, rgb);
}

static uint32_t add_pass(frame_plan *plan, const color_steps *steps, uint64_t key, const int size[2], plan_input input,
                         alpha_mode alpha)
{
    const uint32_t pass = plan_add_pass(plan, PASS_LUT, plan_key(key, key_part), size);
    plan_add_input(plan, input.source, input.index);
    plan_add_details(plan, &(lut_details){1, alpha, !steps->light}, sizeof(lut_details));
    for (int i = 0; i < steps->count; i++)
        plan_add_block(plan, steps->luts[i]);
    return pass;
}

void color_convert_draw(frame_plan *plan, const color_steps *steps, uint64_t key, const int size[2], plan_draw *draw)
{
    draw->index = add_pass(plan, steps, key, size, (plan_input){SOURCE_TEXTURE, draw->index}, draw->alpha);
    draw->source = SOURCE_PASS;
    draw->alpha = ALPHA_STRAIGHT;
}

uint32_t color_convert_pass(frame_plan *plan, const color_steps *steps, uint64_t key, uint32_t pass)
{
    if (!steps->count)
        return pass;
    const int size[2] = {plan->passes.items[pass].width, plan->passes.items[pass].height};
    return add_pass(plan, steps, key, size, (plan_input){SOURCE_PASS, pass}, ALPHA_STRAIGHT);
}

uint32_t color_convert_between(frame_plan *plan, const scrim_world *run, uint64_t key, uint32_t pass, bool is_light,
                               bool to_light)
{
    color_steps steps = {.light = is_light};
    color_steps_reach(&steps, run, to_light);
    return color_convert_pass(plan, &steps, key, pass);
}

void color_convert_text(composition *self, const scrim_world *run, scrim_entity owner)
{
    color_steps steps = color_steps_of_layer(run, owner, NULL);
    color_steps_reach(&steps, run, true);
    if (steps.count)
        color_convert_draw(&self->plan, &steps, plan_key(key_part, self->texts.draws.count), (int[]){1, 1},
                           &ARRAY_LAST(self->plan.draws));
}

uint32_t compose_for_output(composition *self, const scrim_world *run, const scene *now, scrim_entity source,
                            scrim_entity output)
{
    const uint32_t pass = compose_view(self, run, now, source);
    const color_steps steps = color_steps_of_output(run, output);
    const uint64_t key = plan_key(plan_key(source.bits, key_part), GET(run, output, color_output) ? output.bits : 0);
    for (size_t later = pass + 1; steps.count && later < self->plan.passes.count; later++)
        if (self->plan.passes.items[later].key == plan_key(key, key_part))
            return (uint32_t)later;
    return color_convert_pass(&self->plan, &steps, key, pass);
}
