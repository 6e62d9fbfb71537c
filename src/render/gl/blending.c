#include "gl/blending.h"

#include "gl/program.h"

/* clang-format off */
/* Dodge and burn magnify the error with which a half float holds an 8-bit code, so as_code() takes that back out. */
static const char within_white[] = GLSL(
    vec3 capped(vec3 color, float top) { return clamp(color, 0.0, top); }
    vec3 as_code(vec3 color) {
        vec3 code = round(color * 255.0) / 255.0;
        return mix(color, code, lessThanEqual(abs(color - code), code / 1024.0));
    });

/* Half floats end at 65504, and an infinity would spread through every filter. */
static const char beyond_white[] = GLSL(
    vec3 capped(vec3 color, float top) { return clamp(color, -65504.0, 65504.0); }
    vec3 as_code(vec3 color) { return color; });

static const char by_factors[] = GLSL(
    vec4 blended(vec4 source, float weight) {
        float alpha = clamp(source.a, 0.0, 1.0);
        return vec4(capped(source.rgb, alpha), alpha) * weight;
    });

/* What colour exceeds its alpha is added as light. */
static const char glowing[] = GLSL(
    uniform sampler2D backdrop;
    vec4 blended(vec4 source, float weight) {
        vec4 sum = source * weight + texelFetch(backdrop, ivec2(gl_FragCoord.xy), 0) * (1.0 - source.a * weight);
        return vec4(capped(sum.rgb, sum.a), sum.a);
    });

static const char by_function[] = GLSL(
    uniform sampler2D backdrop;
    vec4 blended(vec4 source, float weight) {
        vec4 under = texelFetch(backdrop, ivec2(gl_FragCoord.xy), 0);
        vec3 b = capped(unpremultiplied(under).rgb, 1.0), s = capped(unpremultiplied(source).rgb, 1.0);
        float alpha = clamp(source.a, 0.0, 1.0) * weight;
        vec4 sum = mix(under, vec4(mix(s, blend(b, s), under.a), 1.0), alpha);
        return vec4(capped(sum.rgb, 1.0), under.a < 1.0 ? sum.a : 1.0);
    });

/* Beyond white the formula for screen would turn back and darken, so there the brighter one wins. The least backdrop
 * that is not black would dodge to white, so one that only rounding has lifted counts as black. */
static const char formulas[] = GLSL(
    vec3 screen(vec3 b, vec3 s) { return mix(b + s - b * s, max(b, s), greaterThan(max(b, s), vec3(1.0))); }
    vec3 hard_light(vec3 b, vec3 s) {
        return mix(screen(b, 2.0 * s - 1.0), 2.0 * b * s, lessThanEqual(s, vec3(0.5)));
    }
    vec3 soft_light(vec3 b, vec3 s) {
        vec3 lifted = mix(sqrt(max(b, 0.0)), ((16.0 * b - 12.0) * b + 4.0) * b, lessThanEqual(b, vec3(0.25)));
        vec3 room = mix(lifted - b, b * (1.0 - b), lessThanEqual(s, vec3(0.5)));
        return b + (2.0 * min(s, 1.0) - 1.0) * max(room, 0.0);
    }
    vec3 dodge(vec3 b, vec3 s) {
        return mix(min(b / max(1.0 - s, 1e-9), max(b, 1.0)), vec3(0.0), lessThan(b, vec3(0.0006)));
    });

#define BLEND(...) GLSL(vec3 blend(vec3 b, vec3 s) { return __VA_ARGS__; })

static const char *const functions[BLEND_MODE_COUNT] = {
    [BLEND_ADD] = BLEND(capped(b + s, 1.0)),
    [BLEND_MULTIPLY] = BLEND(b * s),
    [BLEND_SCREEN] = BLEND(screen(b, s)),
    [BLEND_OVERLAY] = BLEND(hard_light(s, b)),
    [BLEND_SOFT_LIGHT] = BLEND(soft_light(b, s)),
    [BLEND_HARD_LIGHT] = BLEND(hard_light(b, s)),
    [BLEND_COLOR_DODGE] = BLEND(dodge(as_code(b), as_code(s))),
    [BLEND_COLOR_BURN] = BLEND(max(b, 1.0) - dodge(1.0 - as_code(b), 1.0 - min(as_code(s), 1.0))),
    [BLEND_DARKEN] = BLEND(min(b, s)),
    [BLEND_LIGHTEN] = BLEND(max(b, s)),
    [BLEND_DIFFERENCE] = BLEND(abs(b - s)),
    [BLEND_EXCLUSION] = BLEND(max(b + s - 2.0 * b * s, 0.0)),
};
/* clang-format on */

bool gl_blending_reads_backdrop(const gl_blending *self)
{
    switch (self->mode) {
    case BLEND_NORMAL:
        return self->glows;
    case BLEND_MULTIPLY:
        return !self->onto_opaque;
    case BLEND_SCREEN:
    case BLEND_EXCLUSION:
        return self->linear;
    default:
        return true;
    }
}

void gl_blending_pieces(const gl_blending *self, const char *pieces[GL_BLENDING_PIECES])
{
    const bool reads = gl_blending_reads_backdrop(self);
    pieces[0] = self->linear ? beyond_white : within_white;
    pieces[1] = reads ? formulas : NULL;
    pieces[2] = reads ? functions[self->mode] : NULL;
    pieces[3] = !reads ? by_factors : self->mode == BLEND_NORMAL ? glowing : by_function;
}

void gl_blending_apply(const gl_blending *self)
{
    static const GLenum factors[BLEND_MODE_COUNT][2] = {
        [BLEND_NORMAL] = {GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
        [BLEND_MULTIPLY] = {GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA},
        [BLEND_SCREEN] = {GL_ONE, GL_ONE_MINUS_SRC_COLOR},
        [BLEND_EXCLUSION] = {GL_ONE_MINUS_DST_COLOR, GL_ONE_MINUS_SRC_COLOR},
    };
    if (gl_blending_reads_backdrop(self) || (self->mode == BLEND_NORMAL && self->replaces))
        return;
    glEnable(GL_BLEND);
    /* Rounding must not wear down an alpha of 1. */
    glBlendFuncSeparate(factors[self->mode][0], factors[self->mode][1], self->onto_opaque ? GL_ZERO : GL_ONE,
                        self->onto_opaque ? GL_ONE : GL_ONE_MINUS_SRC_ALPHA);
}
