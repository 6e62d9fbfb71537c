/* What bright things do to their surroundings: their image in a floor, and their glare. */
#include "view/frame.h"

#include "base/shared.h"

/* clang-format off */
/* Follows the mirrored ray until it goes behind something that the camera sees, and closes in on that. */
static const char mirroring[] = GLSL(
    in vec2 unit;
    uniform sampler2D light;
    uniform int steps;
    vec3 seen_as(vec3 away) {
        return vec3(dot(away, right) / dot(right, right), dot(away, down) / dot(down, down), dot(away, ahead));
    }
    vec2 place_of(vec3 seen) { return seen.xy / max(seen.z, 1e-6) * 0.5 + 0.5; }
    float behind(vec3 seen) { return seen.z - depth_at(place_of(seen)); }
    void main() {
        surface seen = surface_at(unit);
        if (seen.normal.y < 0.999 || (seen.kind & (SCREEN | MARKER)) != 0)
            discard;
        vec3 start = seen_as(seen.point - eye);
        vec3 way = seen_as(normalize(seen.point - eye) * vec3(1.0, -1.0, 1.0)) * (seen.depth * 1.5);
        float before = 0.0, after = -1.0;
        for (int i = 0; i < steps && after < 0.0; i++) {
            float part = (float(i) + 0.2 + scatter()) / float(steps), along = part * part;
            float gap = behind(start + way * along);
            bool met = gap > 0.0 && gap < 1.5 * way.z * (along - before) + 0.05;
            after = met ? along : after;
            before = met ? before : along;
        }
        if (after < 0.0)
            discard;
        for (int i = 0; i < 4; i++) {
            float middle = 0.5 * (before + after);
            bool met = behind(start + way * middle) > 0.0;
            after = met ? middle : after;
            before = met ? before : middle;
        }
        vec2 place = place_of(start + way * after), margin = smoothstep(0.0, 0.04, min(place, 1.0 - place));
        result = min(textureLod(light, place, 0.0), 2.0) * margin.x * margin.y * exp(-4.0 * after);
    });

static const char gathering[] = GLSL(
    in vec2 unit;
    uniform sampler2D light;
    void main() {
        vec2 stride = vec2(dFdx(unit.x), dFdy(unit.y)) / 4.0;
        result = vec4(0.0);
        for (int i = 0; i < 16; i++)
            result += min(textureLod(light, unit + (vec2(i & 3, i >> 2) - 1.5) * stride, 0.0), 2.0) / 16.0;
    });
/* clang-format on */

static gl_image *draw_mirror(const view_frame *self)
{
    gl_image *mirror = view_small_target(self, self->draft ? 4 : 2);
    const GLuint program =
        gl_program_use(self->gl, &(gl_shader){.fragment = {view_common_glsl, view_surface_glsl, mirroring}});
    view_set_surfaces(self, program, NULL);
    gl_set_texture(program, "light", 2, self->light->texture);
    gl_set_int(program, "steps", self->draft ? 12 : 32);
    gl_draw_whole(self->gl);
    view_blur(self, mirror, 1);
    if (!self->draft)
        view_blur(self, mirror, 1.5F);
    return mirror;
}

static gl_image *draw_bloom(const view_frame *self)
{
    gl_image *bloom = view_small_target(self, MAX(self->list->size[0] / 160, 1));
    const GLuint program = gl_program_use(self->gl, &(gl_shader){.fragment = {gathering}});
    gl_set_texture(program, "light", 0, self->light->texture);
    gl_draw_whole(self->gl);
    view_blur(self, bloom, 1);
    view_blur(self, bloom, 1.5F);
    return bloom;
}

void view_draw_sheen(view_frame *self)
{
    self->mirror = self->list->heat ? shared_retain(self->gl->nothing) : draw_mirror(self);
    self->bloom = self->list->heat ? shared_retain(self->gl->nothing) : draw_bloom(self);
}
