/* The light of each lamp, on surfaces and in the air. Places are in the lamp's own frame. */
#include "view/frame.h"

#include <math.h>

#include "base/shared.h"

/* How much of a beam's light the air sends to the camera. */
static const float projector_haze = 0.2F, spot_haze = 0.0016F;

/* clang-format off */
static const char any_lamp[] = GLSL(
    in vec2 unit;
    uniform mat3 turn;
    uniform vec4 bounds;
    uniform vec3 strength;
    uniform vec2 range, shadow_range;);

static const char from_a_point[] = GLSL(
    float spread(vec3 point) { return point.z; }
    vec3 towards_lamp(vec3 point) { return -normalize(point); }
    float falloff(vec3 point) { return 1.0 / (dot(point, point) + 0.01); }
    float shadow_depth(float z) { return shadow_range.y * (1.0 - shadow_range.x / z) / (shadow_range.y - shadow_range.x); });

static const char from_afar[] = GLSL(
    float spread(vec3 point) { return 1.0; }
    vec3 towards_lamp(vec3 point) { return vec3(0.0, 0.0, -1.0); }
    float falloff(vec3 point) { return 1.0; }
    float shadow_depth(float z) { return (z - shadow_range.x) / (shadow_range.y - shadow_range.x); });

/* Each gives the light in a direction, blurred by 2 to the `level` pixels. */
static const char everywhere[] = GLSL(vec3 emitted(vec2 direction, float level) { return strength; });

static const char in_a_face[] = GLSL(
    vec3 emitted(vec2 direction, float level) {
        return strength * clamp((1.0 - max(abs(direction.x), abs(direction.y))) * 100.0 + 0.5, 0.0, 1.0);
    });

static const char in_a_cone[] = GLSL(
    uniform vec2 cone;
    vec3 emitted(vec2 direction, float level) { return strength * (1.0 - smoothstep(cone.x, cone.y, length(direction))); });

static const char through_a_lens[] = GLSL(
    uniform sampler2D shown;
    uniform vec2 resolution, centre, distortion;
    uniform float focal, fold_squared, gamma, least;
    vec2 pixel_of(vec2 direction) {
        float squared = dot(direction, direction);
        return squared > fold_squared ? vec2(-1e6)
                                      : focal * (1.0 + (distortion.x + distortion.y * squared) * squared) * direction + centre;
    }
    bool is_inside(vec2 pixel) { return pixel == clamp(pixel, vec2(0.0), resolution); }
    /* The root of the pixels on a square metre. */
    float density_at(vec3 point, vec3 normal) {
        float squared = dot(point.xy, point.xy) / (point.z * point.z);
        float around = 1.0 + (distortion.x + distortion.y * squared) * squared;
        float outward = 1.0 + (3.0 * distortion.x + 5.0 * distortion.y * squared) * squared;
        return focal / point.z * sqrt(abs(around * outward * dot(normal, point) / point.z));
    }
    vec3 emitted(vec2 direction, float level) {
        vec2 pixel = pixel_of(direction);
        vec3 color = textureLod(shown, pixel / resolution, level).rgb;
        return is_inside(pixel) ? strength * (pow(max(color, 1e-9), vec3(gamma)) + least * vec3(0.55, 0.8, 1.4)) : vec3(0.0);
    });

static const char shadowing[] = GLSL(
    uniform sampler2DShadow shadow;
    uniform float shadow_texel;
    vec3 shadow_place(vec3 point) {
        return vec3((point.xy / spread(point) - bounds.xy) / (bounds.zw - bounds.xy), min(shadow_depth(point.z), 1.0));
    }
    bool is_reached(vec3 point) {
        vec2 direction = point.xy / spread(point);
        return point.z > range.x && point.z < range.y && direction == clamp(direction, bounds.xy, bounds.zw);
    }
    /* A point is lifted off its surface by more than a filter of that many texels could make it shade itself. */
    vec3 lifted_place(vec3 point, vec3 normal, float texels) {
        vec2 span = bounds.zw - bounds.xy;
        float lift = max(span.x, span.y) * shadow_texel * spread(point) * texels;
        return shadow_place(point + (normal + 0.5 * towards_lamp(point)) * lift);
    }
    float sharp_shadow(vec3 point, vec3 normal) { return textureLod(shadow, lifted_place(point, normal, 1.5), 0.0); }
    float around(vec3 place, vec2 arm) {
        vec3 one = vec3(arm * shadow_texel, 0.0), other = vec3(-one.y, one.x, 0.0);
        return 0.25 * (textureLod(shadow, place + one, 0.0) + textureLod(shadow, place - one, 0.0) +
                       textureLod(shadow, place + other, 0.0) + textureLod(shadow, place - other, 0.0));
    });

static const char few_samples[] = GLSL(
    const int STEPS = 8;
    float soft_shadow(vec3 point, vec3 normal) { return around(lifted_place(point, normal, 2.5), vec2(1.0, 0.4)); });

static const char many_samples[] = GLSL(
    const int STEPS = 24;
    float soft_shadow(vec3 point, vec3 normal) {
        float angle = 1.5708 * scatter();
        vec2 arm = vec2(cos(angle), sin(angle));
        vec3 place = lifted_place(point, normal, 4.5);
        return 0.5 * (around(place, 3.0 * arm) + around(place, arm + vec2(-arm.y, arm.x)));
    });

static const char lighting[] = GLSL(
    uniform int spared;
    void main() {
        surface seen = surface_at(unit);
        vec3 normal = seen.normal * turn, lamp = towards_lamp(seen.point);
        float facing = dot(normal, lamp);
        if (facing <= 0.0 || (seen.kind & spared) != 0 || !is_lit(seen.point))
            discard;
        float shine = pow(max(dot(normal, normalize(lamp + normalize(eye - seen.point))), 1e-6), 40.0);
        vec3 answer = light_of(seen.color) + ((seen.kind & (SCREEN | EMPTY)) == 0 ? 0.06 * shine : 0.0);
        vec3 light = answer * emitted(seen.point.xy / spread(seen.point), 0.0) * facing * falloff(seen.point);
        result = vec4(min(light, 100.0) * soft_shadow(seen.point, normal), 0.0);
    });

static const char within_reach[] = GLSL(bool is_lit(vec3 point) { return is_reached(point); });
static const char without_end[] = GLSL(bool is_lit(vec3 point) { return true; });

/* A screen gives back just what is thrown on it, however far and slanted, so an even blend looks even. */
static const char projecting[] = GLSL(
    uniform float frame_width, heat;
    void main() {
        surface seen = surface_at(unit);
        vec3 normal = seen.normal * turn, sight = eye - seen.point;
        vec2 direction = seen.point.xy / seen.point.z, pixel = pixel_of(direction), change = fwidth(pixel);
        float facing = dot(normal, towards_lamp(seen.point));
        bool through = (seen.kind & FABRIC) != 0;
        if ((facing <= 0.0 && !through) || (seen.kind & MARKER) != 0 || !is_reached(seen.point) || !is_inside(pixel))
            discard;
        float lit = sharp_shadow(seen.point, facing < 0.0 ? -normal : normal), density = density_at(seen.point, normal);
        float metres = 2.0 * length(right) * seen.depth / samples.x;
        float footprint = density * metres * inversesqrt(max(abs(dot(normal, normalize(sight))), 0.05));
        vec3 light = emitted(direction, log2(max(footprint, 1.0)));
        light *= through ? vec3(1.0) : light_of(seen.color) * facing;
        vec2 inward = min(pixel, resolution - pixel) / max(min(change, 8.0 * footprint), 1e-6);
        light += vec3(0.035, 0.07, 0.11) * clamp(frame_width - min(inward.x, inward.y), 0.0, 1.0);
        result = heat > 0.0 ? vec4(vec3(min(density, 6e4)), 1.0) * step(0.5, lit) : vec4(light * lit, 0.0);
    });

/* As if all the light came from the box's point that is nearest to a little above the surface. */
static const char glowing[] = GLSL(
    uniform vec3 reach;
    void main() {
        surface seen = surface_at(unit);
        vec3 normal = seen.normal * turn, outside = seen.point - clamp(seen.point, -reach, reach);
        if ((seen.kind & SCREEN) != 0 || seen.depth >= NO_DEPTH)
            discard;
        vec3 way = 0.7 * clamp(seen.point + normal * (length(outside) + 0.5), -reach, reach) - seen.point;
        vec3 lamp = normalize(way + 1e-6);
        float area = 4.0 * (reach.z == 0.0 ? reach.x * reach.y * max(-lamp.z, 0.0) : dot(abs(lamp), reach.yzx * reach.zxy));
        float share = max(dot(normal, lamp), 0.0) * area / (3.1416 * dot(way, way) + area + 1e-6);
        result = vec4(light_of(seen.color) * strength * share, 0.0);
    });

/* Samples are even in 1 / z, which gives each the same share of light that falls off with z squared. */
static const char hazing[] = GLSL(
    uniform float level;
    vec2 span;
    void keep(float start, float slope) {
        float crossing = -start / (abs(slope) < 1e-9 ? 1e-9 : slope);
        span = slope <= -1e-9 ? vec2(span.x, min(span.y, crossing)) : vec2(max(span.x, crossing), span.y);
    }
    void keep_side(vec3 inward, vec3 ray) { keep(dot(inward, eye), dot(inward, ray)); }
    void main() {
        vec3 ray = ray_at(unit);
        span = vec2(0.0, depth_at(unit));
        keep(eye.z - shadow_range.x, ray.z);
        keep(range.y - eye.z, -ray.z);
        keep_side(vec3(1.0, 0.0, -bounds.x), ray);
        keep_side(vec3(0.0, 1.0, -bounds.y), ray);
        keep_side(vec3(-1.0, 0.0, bounds.z), ray);
        keep_side(vec3(0.0, -1.0, bounds.w), ray);
        if (span.y <= span.x)
            discard;
        vec3 first = eye + ray * span.x, last = eye + ray * span.y, sum = vec3(0.0);
        vec3 from = vec3(first.xy, 1.0) / first.z, to = vec3(last.xy, 1.0) / last.z;
        for (int i = 0; i < STEPS; i++) {
            vec3 at = mix(from, to, (float(i) + scatter()) / float(STEPS));
            sum += emitted(at.xy, level) * textureLod(shadow, shadow_place(vec3(at.xy, 1.0) / at.z), 0.0);
        }
        vec3 light = sum / float(STEPS) * distance(first, last) * from.z * to.z;
        /* Seen from the lamp itself, its whole beam would be a veil. */
        result = vec4(light / (1.0 + 2.0 * light) * smoothstep(0.5, 2.5, length(eye)), 0.0);
    });
/* clang-format on */

static void set_lens(const view_frame *self, GLuint program, const view_lamp *lamp)
{
    gl_set_texture(program, "shown", 3, uploads_texture(&self->kept->uploads, lamp->shown));
    gl_set_floats(program, "resolution", 2, (float[]){(float)lamp->shown->width, (float)lamp->shown->height});
    gl_set_floats(program, "centre", 2, lamp->centre);
    gl_set_floats(program, "distortion", 2, lamp->distortion);
    gl_set_float(program, "focal", lamp->focal);
    gl_set_float(program, "fold_squared", lamp->fold_squared);
    gl_set_float(program, "gamma", lamp->gamma);
}

static GLuint use_lamp(const view_frame *self, const view_lamp *lamp, const char *main)
{
    static const char *const emitters[] = {[LAMP_SUN] = everywhere,
                                           [LAMP_SPOT] = in_a_cone,
                                           [LAMP_FACE] = in_a_face,
                                           [LAMP_PROJECTOR] = through_a_lens,
                                           [LAMP_GLOW] = everywhere};
    const bool sun = lamp->kind == LAMP_SUN;
    const gl_shader shader = {view_tiles_glsl,
                              {view_common_glsl, view_surface_glsl, any_lamp, sun ? from_afar : from_a_point,
                               emitters[lamp->kind], shadowing, sun ? without_end : within_reach,
                               self->draft ? few_samples : many_samples, main}};
    const GLuint program = gl_program_use(self->gl, &shader);
    view_set_surfaces(self, program, lamp->from_stage);
    float turn[9], range[2];
    for (int i = 0; i < 9; i++)
        turn[i] = lamp->from_stage[i / 3][i % 3];
    glUniformMatrix3fv(glGetUniformLocation(program, "turn"), 1, GL_FALSE, turn);
    view_shadow_range(lamp, range);
    gl_set_floats(program, "shadow_range", 2, range);
    gl_set_floats(program, "range", 2, (float[]){lamp->near, lamp->far});
    gl_set_floats(program, "bounds", 4, lamp->bounds);
    gl_set_floats(program, "strength", 3, lamp->light);
    gl_set_floats(program, "cone", 2, lamp->cone);
    gl_set_floats(program, "reach", 3, lamp->reach);
    const shadow_map *map = view_shadow_of(self, lamp);
    /* Even unread, a driver may count it as used, and would then refuse it on the unit of another kind of sampler. */
    gl_set_texture(program, "shadow", 2, map ? map->texture : 0);
    if (map)
        gl_set_float(program, "shadow_texel", 1 / (float)map->side);
    if (lamp->kind == LAMP_PROJECTOR)
        set_lens(self, program, lamp);
    return program;
}

void view_draw_lamps(const view_frame *self)
{
    enum { SCREEN_KINDS = 6 };
    const view_list *list = self->list;
    gl_image_target(self->light);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    glBlendEquationSeparate(list->heat ? GL_MAX : GL_FUNC_ADD, GL_FUNC_ADD);
    ARRAY_EACH (lamp, list->lamps) {
        const GLuint program = use_lamp(self, lamp,
                                        lamp->kind == LAMP_PROJECTOR ? projecting
                                        : lamp->kind == LAMP_GLOW    ? glowing
                                                                     : lighting);
        gl_set_int(program, "spared", lamp->spares_screens ? SCREEN_KINDS : 0);
        gl_set_float(program, "frame_width", list->frames ? (float)self->samples + 0.5F : 0);
        gl_set_float(program, "heat", (float)list->heat);
        view_draw_tiles(self, program, lamp, false);
    }
    gl_device_reset(self->gl);
}

static void add_haze(const view_frame *self, const view_lamp *lamp)
{
    const float *bounds = lamp->bounds;
    const bool thrown = lamp->kind == LAMP_PROJECTOR;
    const float share = thrown ? projector_haze / ((bounds[2] - bounds[0]) * (bounds[3] - bounds[1])) : spot_haze;
    const GLuint program = use_lamp(self, lamp, hazing);
    gl_set_floats(program, "strength", 3,
                  (float[]){lamp->light[0] * share, lamp->light[1] * share, lamp->light[2] * share});
    /* So that a beam is seen even where its picture is black. */
    gl_set_float(program, "least", 0.07F);
    gl_set_float(program, "level", thrown ? log2f((float)lamp->shown->width / (self->draft ? 16.F : 48.F)) : 0);
    view_draw_tiles(self, program, lamp, true);
}

void view_draw_haze(view_frame *self)
{
    ARRAY_EACH (lamp, self->list->lamps) {
        if (!self->list->beams || self->list->heat || (lamp->kind != LAMP_PROJECTOR && lamp->kind != LAMP_SPOT))
            continue;
        if (!self->haze)
            self->haze = view_small_target(self, self->draft ? 3 : 2);
        glEnable(GL_BLEND);
        glBlendFunc(GL_ONE, GL_ONE);
        add_haze(self, lamp);
    }
    gl_device_reset(self->gl);
    if (self->haze)
        view_blur(self, self->haze, 0.75F);
    else
        self->haze = shared_retain(self->gl->nothing);
}
