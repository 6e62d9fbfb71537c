#include "gl/passes.h"

#include "gl/filters.h"

gl_pass_function *gl_pass_function_for(pass_kind kind)
{
    static gl_pass_function *const functions[] = {
        [PASS_COMPOSITE] = gl_composite, [PASS_MIX] = gl_mix,         [PASS_SHADER] = gl_shader_pass,
        [PASS_WARP] = gl_warp,           [PASS_RECOLOR] = gl_recolor, [PASS_SMOOTH] = gl_smooth,
        [PASS_EDGES] = gl_edges,         [PASS_REMAP] = gl_remap,     [PASS_LUT] = gl_lut,
        [PASS_PROJECT] = gl_project,     [PASS_DEPTH] = gl_depth,
    };
    return kind < COUNT_OF(functions) ? functions[kind] : NULL;
}

const gl_image *gl_input(const gl_pass *job, const picture *from, alpha_mode alpha)
{
    return from ? gl_source_unpacked(job->gl, from, gl_alpha_step_for(from, alpha, false)) : job->gl->nothing;
}

const gl_image *gl_input_straight(const gl_pass *job, const picture *from, alpha_mode alpha)
{
    return from ? gl_source_unpacked(job->gl, from, gl_alpha_step_for(from, alpha, true)) : job->gl->nothing;
}

void gl_pass_through(const gl_pass *job)
{
    plan_draw draw;
    const recipe stand_in = recipe_stand_in(job->what, &draw);
    job->out->straight = false;
    gl_device_reset(job->gl);
    gl_composite(&(gl_pass){job->gl, &stand_in, job->out});
}
