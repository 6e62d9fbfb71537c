#include "gl/passes.h"

/* clang-format off */
static const char mixing[] = GLSL(
    uniform sampler2D from, to;
    uniform float amount;
    void main() {
        ivec2 place = ivec2(gl_FragCoord.xy);
        result = mix(texelFetch(from, place, 0), texelFetch(to, place, 0), amount);
    });
/* clang-format on */

void gl_mix(const gl_pass *job)
{
    const float amount = *(const float *)job->what->details.items;
    const gl_image *from = gl_input(job, job->what->inputs.items[0], ALPHA_STRAIGHT);
    const gl_image *to = gl_input(job, job->what->inputs.items[1], ALPHA_STRAIGHT);
    gl_image_target(job->out);
    const GLuint program = gl_program_use(job->gl, &(gl_shader){.fragment = {mixing}});
    gl_set_texture(program, "from", 0, from->texture);
    gl_set_texture(program, "to", 1, to->texture);
    gl_set_float(program, "amount", amount > 0 ? MIN(amount, 1) : 0);
    gl_draw_whole(job->gl);
    job->out->base.opaque = from->base.opaque && to->base.opaque;
}
