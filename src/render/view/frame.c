#include "view/frame.h"

#include "base/shared.h"

/* clang-format off */
const char view_common_glsl[] = GLSL(
    const int SELECTED = 1, FABRIC = 2, LED = 4, SCREEN = 6, MARKER = 8, EMPTY = 16;
    const float GAMMA = 2.2, NO_DEPTH = 1e9;
    uniform vec3 eye, right, down, ahead;
    vec3 light_of(vec3 color) { return pow(max(color, 1e-9), vec3(GAMMA)); }
    vec3 color_of(vec3 light) { return pow(clamp(light, 1e-9, 1.0), vec3(1.0 / GAMMA)); }
    /* It goes a metre deeper. */
    vec3 ray_at(vec2 place) { return ahead + right * (2.0 * place.x - 1.0) + down * (2.0 * place.y - 1.0); }
    /* From 0 to 1, and evenly spread over any few neighbours. */
    float scatter() { return fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))); });

const char view_surface_glsl[] = GLSL(
    uniform sampler2D paint, form;
    uniform vec2 samples;
    ivec2 sample_at(vec2 place) { return ivec2(clamp(place * samples, vec2(0.0), samples - 1.0)); }
    int kind_of(vec4 painted) { return int(painted.a * 255.0 + 0.5); }
    float depth_at(vec2 place) { return texelFetch(form, sample_at(place), 0).w; }
    /* The normal is on the stage, and on the camera's side. */
    struct surface { vec3 point, normal, color; float depth; int kind; };
    surface surface_at(vec2 place) {
        ivec2 at = sample_at(place);
        vec4 painted = texelFetch(paint, at, 0), formed = texelFetch(form, at, 0);
        return surface(eye + ray_at((vec2(at) + 0.5) / samples) * formed.w, formed.xyz, painted.rgb, formed.w,
                       kind_of(painted));
    });

static const char blurring[] = GLSL(
    in vec2 unit;
    uniform sampler2D source;
    uniform vec2 stride;
    vec4 pair(float away) {
        return textureLod(source, unit + stride * away, 0.0) + textureLod(source, unit - stride * away, 0.0);
    }
    void main() { result = 0.25 * textureLod(source, unit, 0.0) + 0.32 * pair(1.36) + 0.055 * pair(3.2); });
/* clang-format on */

void view_find_camera(const view_frame *self, const float frame[3][4], float camera[4][3])
{
    static const float stage[3][4] = {{1}, {0, 1}, {0, 0, 1}};
    const view_list *list = self->list;
    const float lengths[] = {list->reach[0], -list->reach[1], -1, 1};
    frame = frame ? frame : stage;
    for (int column = 0; column < 4; column++) {
        for (int row = 0; row < 3; row++) {
            camera[column][row] = 0;
            for (int i = 0; i < 4; i++)
                camera[column][row] += frame[row][i] * list->to_stage[column][i] * lengths[column];
        }
    }
}

void view_set_camera(const view_frame *self, GLuint program, const float frame[3][4])
{
    static const char *const names[] = {"right", "down", "ahead", "eye"};
    float camera[4][3];
    view_find_camera(self, frame, camera);
    for (size_t i = 0; i < COUNT_OF(names); i++)
        gl_set_floats(program, names[i], 3, camera[i]);
}

void view_set_surfaces(const view_frame *self, GLuint program, const float frame[3][4])
{
    view_set_camera(self, program, frame);
    gl_set_texture(program, "paint", 0, self->paint->texture);
    gl_set_texture(program, "form", 1, self->form->texture);
    gl_set_floats(program, "samples", 2, (float[]){(float)self->form->base.width, (float)self->form->base.height});
}

gl_image *view_small_target(const view_frame *self, int shrink)
{
    const int *size = self->list->size;
    gl_image *small =
        gl_image_take(self->gl, GL_RGBA16F, (size[0] + shrink - 1) / shrink, (size[1] + shrink - 1) / shrink);
    gl_image_target(small);
    glClearBufferfv(GL_COLOR, 0, (const float[4]){0});
    return small;
}

void view_blur(const view_frame *self, gl_image *image, float spacing)
{
    const float strides[2][2] = {{spacing / (float)image->base.width, 0}, {0, spacing / (float)image->base.height}};
    gl_image *both[2] = {image, gl_image_take(self->gl, image->format, image->base.width, image->base.height)};
    const GLuint program = gl_program_use(self->gl, &(gl_shader){.fragment = {blurring}});
    for (int axis = 0; axis < 2; axis++) {
        gl_image_target(both[!axis]);
        gl_set_texture(program, "source", 0, both[axis]->texture);
        gl_set_floats(program, "stride", 2, strides[axis]);
        gl_draw_whole(self->gl);
    }
    shared_release(both[1]);
}
