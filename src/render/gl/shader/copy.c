#include "gl/shader/copy.h"

static const char as_encoded[] =
    GLSL(
    vec3 encoded(vec3 color) { return color; }
    vec3 decoded(vec3 color) { return min(color, 1.0); });

static const char as_light[] = GLSL(
    vec3 encoded(vec3 light) {
        return mix(light * 12.92, 1.055 * pow(abs(light), vec3(1.0 / 2.4)) - 0.055, greaterThan(light, vec3(0.0031308)));
    }
    vec3 decoded(vec3 color) {
        color = min(color, 64.0); // or its light would overflow a half float
        return mix(color / 12.92, pow((color + 0.055) / 1.055, vec3(2.4)), greaterThan(color, vec3(0.04045)));
    });

static const char reading[] = GLSL(
    in vec2 unit;
    uniform sampler2D from;
    vec4 turned_over() { return texture(from, vec2(unit.x, 1.0 - unit.y)); });

static const char *const ways[] = {
    [SHADER_COPY_IN] = GLSL(
        void main() {
            vec4 color = turned_over();
            result = vec4(encoded(color.rgb), color.a);
        }),
    [SHADER_COPY_SAME] = GLSL(void main() { result = texture(from, unit); }),
    [SHADER_COPY_OUT] = GLSL(
        void main() {
            vec4 color = max(turned_over(), 0.0);
            result = premultiplied(vec4(decoded(color.rgb), min(color.a, 1.0)));
        }),
};

void shader_image_copy(gl_device *gl, gl_image *to, const gl_image *from, shader_copy way)
{
    gl_image_target(to);
    const gl_shader pieces = {.fragment = {gl->linear ? as_light : as_encoded, reading, ways[way]}};
    gl_set_texture(gl_program_use(gl, &pieces), "from", 0, from->texture);
    gl_draw_whole(gl);
}
