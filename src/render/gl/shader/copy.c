#include "gl/shader/copy.h"

static const char reading[] = GLSL(
    in vec2 unit;
    uniform sampler2D from;
    vec4 turned_over() { return texture(from, vec2(unit.x, 1.0 - unit.y)); });

static const char *const ways[] = {
    [SHADER_COPY_IN] = GLSL(void main() { result = turned_over(); }),
                            [SHADER_COPY_SAME] =
                                GLSL(void main() { result = texture(from, unit); }),
                                     [SHADER_COPY_OUT] =
                                         GLSL(void main() { result = premultiplied(clamp(turned_over(), 0.0, 1.0)); }),
};

void shader_image_copy(gl_device *gl, gl_image *to, const gl_image *from, shader_copy way)
{
    gl_image_target(to);
    const gl_shader pieces = {.fragment = {reading, ways[way]}};
    gl_set_texture(gl_program_use(gl, &pieces), "from", 0, from->texture);
    gl_draw_whole(gl);
}
