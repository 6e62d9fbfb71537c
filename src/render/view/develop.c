/* From light to the pixels of the result, with the grid, the selection and smooth edges. */
#include "view/frame.h"

#include "base/shared.h"

/* clang-format off */
static const char inputs[] = GLSL(
    in vec2 unit;
    uniform sampler2D light, haze, mirror, bloom;
    uniform float scale;);

static const char as_lit[] = GLSL(
    vec3 shade(surface seen, vec3 lines) {
        vec3 sum = texelFetch(light, ivec2(gl_FragCoord.xy), 0).rgb + lines + textureLod(haze, unit, 0.0).rgb;
        float grazing = max(1.0 - abs(normalize(ray_at(unit)).y), 0.0); /* pow() of less is undefined */
        vec3 sheen = 0.1 * textureLod(bloom, unit, 0.0).rgb +
                     textureLod(mirror, unit, 0.0).rgb * step(0.999, seen.normal.y) * (0.12 + 0.7 * pow(grazing, 4.0));
        sum += (seen.kind & SCREEN) == 0 ? sheen : vec3(0.0);
        /* What is too bright to show pales, as on film. */
        sum += 0.15 * max(max(sum.r, max(sum.g, sum.b)) - 1.0, 0.0);
        return color_of(sum) + (scatter() - 0.5) * 0.9 / 255.0;
    });

static const char as_heat[] = GLSL(
    uniform vec3 stops[6];
    uniform float least_density;
    vec3 shade(surface seen, vec3 lines) {
        vec4 found = texelFetch(light, ivec2(gl_FragCoord.xy), 0);
        bool dense = least_density > 0.0;
        float stop = clamp(dense ? log2(max(found.r / least_density, 1.0)) : found.a - 1.0, 0.0, 5.0);
        int below = min(int(stop), 4);
        vec3 color = mix(stops[below], stops[below + 1], stop - float(below));
        float facing = abs(dot(seen.normal, normalize(ray_at(unit))));
        vec3 clay = (seen.kind & EMPTY) != 0 ? vec3(0.05) : vec3(0.14 + 0.16 * facing + 0.05 * seen.normal.y);
        color = (dense ? found.r : found.a) > 0.0 ? mix(clay, color, (seen.kind & SCREEN) != 0 ? 1.0 : 0.35) : clay;
        return color_of(light_of(color) + lines);
    });

/* Lines fade before they come close enough together to shimmer. */
static const char gridded[] = GLSL(
    uniform float radius;
    vec2 lines_at(vec2 at, vec2 change) { return clamp(0.5 + 0.5 * scale - abs(at) / change, 0.0, 1.0); }
    float ruled(vec2 at, vec2 change, float spacing) {
        vec2 lines = lines_at(at - spacing * round(at / spacing), change) *
                     (1.0 - smoothstep(0.03, 0.3, change * scale / spacing));
        return max(lines.x, lines.y);
    }
    vec3 grid(surface seen) {
        vec3 ray = ray_at(unit);
        float depth = -eye.y / (abs(ray.y) < 1e-6 ? 1e-6 : ray.y);
        vec2 at = eye.xz + ray.xz * depth;
        vec2 change = max(vec2(length(vec2(dFdx(at.x), dFdy(at.x))), length(vec2(dFdx(at.y), dFdy(at.y)))), 1e-9);
        vec2 axes = lines_at(at, change);
        vec3 lines = vec3(0.8, 0.9, 1.1) * max(0.009 * ruled(at, change, 1.0), 0.024 * ruled(at, change, 5.0)) +
                     vec3(0.07, 0.0, 0.0) * axes.y + vec3(0.0, 0.015, 0.09) * axes.x;
        float fade = 1.0 - smoothstep(0.05, 1.0, length(ray.xz) * depth / radius);
        return depth > 0.0 && ((seen.kind & EMPTY) != 0 || depth < seen.depth * 0.999) ? lines * fade * fade : vec3(0.0);
    });

static const char no_grid[] = GLSL(vec3 grid(surface seen) { return vec3(0.0); });

static const char outlined[] = GLSL(
    int selected_at(float x, float y) {
        return kind_of(texelFetch(paint, sample_at(unit + vec2(x, y) * scale / samples), 0)) & SELECTED;
    }
    vec3 highlight(surface seen, vec3 color) {
        int near = selected_at(2.0, 0.0) + selected_at(-2.0, 0.0) + selected_at(0.0, 2.0) + selected_at(0.0, -2.0) +
                   selected_at(1.4, 1.4) + selected_at(-1.4, 1.4) + selected_at(1.4, -1.4) + selected_at(-1.4, -1.4);
        return mix(color, vec3(1.0, 0.6, 0.1), (seen.kind & SELECTED) != 0 ? 0.08 : float(near > 0));
    });

static const char no_outline[] = GLSL(vec3 highlight(surface seen, vec3 color) { return color; });

static const char developing[] = GLSL(
    void main() {
        surface seen = surface_at(unit);
        result = vec4(highlight(seen, shade(seen, grid(seen))), 1.0);
    });

/* Each pixel lies between four samples. */
static const char averaging[] = GLSL(
    in vec2 unit;
    uniform sampler2D source;
    void main() { result = textureLod(source, unit, 0.0); });

/* With one sample a pixel, an edge is blurred along itself. */
static const char smoothing[] = GLSL(
    in vec2 unit;
    uniform sampler2D source;
    uniform vec2 texel;
    vec4 near(vec2 away) { return textureLod(source, unit + away * texel, 0.0); }
    float grey(float x, float y) { return dot(near(vec2(x, y)).rgb, vec3(0.3, 0.5, 0.2)); }
    void main() {
        float falling = grey(0.5, 0.5) - grey(-0.5, -0.5), rising = grey(0.5, -0.5) - grey(-0.5, 0.5);
        vec2 along = vec2(rising - falling, rising + falling);
        float contrast = length(along);
        along *= smoothstep(0.03, 0.1, contrast) / max(contrast, 1e-6);
        result = 0.5 * (near(0.7 * along) + near(-0.7 * along));
    });
/* clang-format on */

static void draw_samples(const view_frame *self)
{
    const view_list *list = self->list;
    const gl_shader shader = {.fragment = {view_common_glsl, view_surface_glsl, inputs, list->heat ? as_heat : as_lit,
                                           list->grid ? gridded : no_grid, list->has_selection ? outlined : no_outline,
                                           developing}};
    const GLuint program = gl_program_use(self->gl, &shader);
    view_set_surfaces(self, program, NULL);
    gl_set_texture(program, "light", 2, self->light->texture);
    gl_set_texture(program, "haze", 3, self->haze->texture);
    gl_set_texture(program, "mirror", 4, self->mirror->texture);
    gl_set_texture(program, "bloom", 5, self->bloom->texture);
    gl_set_float(program, "scale", (float)self->samples);
    gl_set_float(program, "radius", list->floor_radius);
    gl_set_float(program, "least_density", list->heat == HEAT_DENSITY ? VIEW_LEAST_DENSITY : 0);
    glUniform3fv(glGetUniformLocation(program, "stops"), VIEW_HEAT_STOPS, view_heat_colors[0]);
    gl_draw_whole(self->gl);
}

gl_image *view_develop(const view_frame *self)
{
    const int *size = self->list->size;
    gl_image *samples = gl_image_take(self->gl, GL_RGBA8, self->light->base.width, self->light->base.height);
    gl_image_target(samples);
    draw_samples(self);

    gl_image *result = gl_image_take(self->gl, GL_RGBA8, size[0], size[1]);
    gl_image_target(result);
    const GLuint program =
        gl_program_use(self->gl, &(gl_shader){.fragment = {self->samples > 1 ? averaging : smoothing}});
    gl_set_texture(program, "source", 0, samples->texture);
    gl_set_floats(program, "texel", 2, (float[]){1 / (float)size[0], 1 / (float)size[1]});
    gl_draw_whole(self->gl);
    shared_release(samples);
    return result;
}
