#include "gl/texels.h"

#include "gl/program.h"
#include "luma.h"

/* clang-format off */
static const char rgba_texels[] = GLSL(
    uniform sampler2D first_plane;
    uniform vec2 texel_size;
    vec4 stored_at(ivec2 place) { return texelFetch(first_plane, place, 0); }
    vec4 stored_near(vec2 place) { return texture(first_plane, (place + 0.5) * texel_size); });

static const char yuv_colors[] = GLSL(
    uniform sampler2D first_plane, chroma_plane;
    uniform vec2 texel_size;
    uniform vec4 to_chroma, chroma_factors;
    uniform vec3 offsets;
    uniform float luma_factor;
    vec3 color_of(float luma, vec2 place) {
        vec4 parts = texture(chroma_plane, place * to_chroma.xy + to_chroma.zw).yxyx * chroma_factors;
        return clamp(luma * luma_factor + vec3(parts.x, parts.y + parts.z, parts.w) + offsets, 0.0, 1.0);
    }
    vec3 color_at(ivec2 place) { return color_of(texelFetch(first_plane, place, 0).r, vec2(place)); }
    vec4 stored_near(vec2 place) {
        return vec4(color_of(texture(first_plane, (place + 0.5) * texel_size).r, place), 1.0);
    });

static const char yuv_texels[] = GLSL(
    vec4 stored_at(ivec2 place) { return vec4(color_at(place), 1.0); });

static const char yuva_texels[] = GLSL(
    uniform sampler2D alpha_plane;
    uniform float alpha_factor;
    vec4 stored_at(ivec2 place) {
        return vec4(color_at(place), min(texelFetch(alpha_plane, place, 0).r * alpha_factor, 1.0));
    });

/* S3TC is no part of core OpenGL, and each make of GPU rounds it in its own way, so blocks are decoded here, as FFmpeg
 * does. Codes are whole numbers in floats, which divide faster than integers. */
static const char block_codes[] = GLSL(
    uniform usampler2D first_plane;
    vec3 end_color(uint bits) {
        const uvec3 top = uvec3(31u, 63u, 31u), shift = uvec3(5u, 6u, 5u);
        uvec3 scaled = (uvec3(bits >> 11, bits >> 5, bits) & top) * 255u + (top + 1u) / 2u;
        return vec3(ivec3((scaled + (scaled >> shift)) >> shift));
    }
    vec3 color_codes(uvec2 block, int texel, bool always_four) {
        uint first = block.x & 0xffffu, second = block.x >> 16;
        float index = float(int(block.y >> (2 * texel) & 3u));
        bool four = always_four || first > second;
        float along = index < 2.0 ? index : four ? (index - 1.0) / 3.0 : 0.5;
        vec3 codes = floor(mix(end_color(first), end_color(second), along) + 0.1);
        return !four && index == 3.0 ? vec3(0.0) : codes;
    }
    float alpha_code(uvec2 block, int texel) {
        float first = float(block.x & 255u), second = float(block.x >> 8 & 255u);
        uint eight_indices = texel < 8 ? block.x >> 16 | block.y << 16 : block.y >> 8;
        float index = float(eight_indices >> (3 * (texel & 7)) & 7u), steps = first > second ? 7.0 : 5.0;
        float code = floor(mix(first, second, index < 2.0 ? index : (index - 1.0) / steps) + 0.05);
        return index > steps ? (index - 6.0) * 255.0 : code;
    }
    uvec4 block_at(ivec2 place) { return texelFetch(first_plane, place >> 2, 0); }
    int texel_in_block(ivec2 place) { return (place.y & 3) * 4 + (place.x & 3); });

static const char bc1_texels[] = GLSL(
    vec4 stored_at(ivec2 place) {
        return vec4(color_codes(block_at(place).xy, texel_in_block(place), false) / 255.0, 1.0);
    });

static const char bc3_texels[] = GLSL(
    vec4 stored_at(ivec2 place) {
        uvec4 block = block_at(place);
        int texel = texel_in_block(place);
        return vec4(color_codes(block.zw, texel, true), alpha_code(block.xy, texel)) / 255.0;
    });

static const char ycocg_texels[] = GLSL(
    vec4 stored_at(ivec2 place) {
        uvec4 block = block_at(place);
        int texel = texel_in_block(place);
        vec3 codes = color_codes(block.zw, texel, true);
        vec2 c = trunc((codes.rg - 128.0) * 1.0001 / (floor(codes.b / 8.0) + 1.0));
        vec3 color = alpha_code(block.xy, texel) + vec3(c.x - c.y, c.y, -c.x - c.y);
        return vec4(clamp(color / 255.0, 0.0, 1.0), 1.0);
    });

#define STEPPED(...) GLSL(                                        \
    vec4 stepped(vec4 c) { return __VA_ARGS__; }                  \
    vec4 texel_at(ivec2 place) { return stepped(stored_at(place)); })

static const char *const steps[] = {
    [STEP_DIVIDE_TWICE] = STEPPED(unpremultiplied(unpremultiplied(c))),
    [STEP_DIVIDE] = STEPPED(unpremultiplied(c)),
    [STEP_NONE] = STEPPED(c),
    [STEP_MULTIPLY] = STEPPED(premultiplied(c)),
    [STEP_OPAQUE] = STEPPED(vec4(c.rgb, 1.0)),
    [STEP_DIVIDE_AND_OPAQUE] = STEPPED(vec4(unpremultiplied(c).rgb, 1.0)),
};

static const char filtering[] = GLSL(
    vec4 texel_near(vec2 place) { return stepped(stored_near(place)); });
/* clang-format on */

gl_alpha_step gl_alpha_step_for(const picture *from, alpha_mode alpha, bool straight)
{
    if (from->opaque || from->format == PICTURE_BC1 || from->format == PICTURE_BC3_YCOCG)
        return STEP_OPAQUE;
    /* A result that is held premultiplied stands for its straight colours, which are what `alpha` speaks of. */
    const bool multiplied = gl_image_of(from) && !gl_image_of(from)->straight;
    if (alpha == ALPHA_IGNORE)
        return multiplied ? STEP_DIVIDE_AND_OPAQUE : STEP_OPAQUE;
    return STEP_NONE + !straight - (alpha == ALPHA_PREMULTIPLIED) - multiplied;
}

bool gl_alpha_step_is_opaque(gl_alpha_step step)
{
    return step == STEP_OPAQUE || step == STEP_DIVIDE_AND_OPAQUE;
}

bool gl_texels_can_filter(const gl_texels *self)
{
    if (self->form->format == PICTURE_YUV)
        return self->step == STEP_OPAQUE;
    return (self->form->format == PICTURE_RGBA8 || self->form->format == PICTURE_TEXTURE) &&
           (self->step == STEP_NONE || self->step == STEP_OPAQUE);
}

void gl_texels_pieces(const gl_texels *self, const char *pieces[GL_TEXEL_PIECES])
{
    static const char *const formats[][2] = {
        [PICTURE_RGBA8] = {rgba_texels},
        [PICTURE_YUV] = {yuv_colors, yuv_texels},
        [PICTURE_BC1] = {block_codes, bc1_texels},
        [PICTURE_BC3] = {block_codes, bc3_texels},
        [PICTURE_BC3_YCOCG] = {block_codes, ycocg_texels},
        [PICTURE_TEXTURE] = {rgba_texels},
    };
    pieces[0] = formats[self->form->format][0];
    pieces[1] = self->planes[2] ? yuva_texels : formats[self->form->format][1];
    pieces[2] = steps[self->step];
    pieces[3] = gl_texels_can_filter(self) ? filtering : NULL;
}

static void set_matrix(const picture_yuv *yuv, GLuint program)
{
    /* A texture gives a code over `sampled`. */
    const double sampled = yuv->depth > 8 ? 65535 : 255;
    float by[3][4];
    yuv_to_rgb_matrix(yuv, 1 / sampled, by);
    gl_set_float(program, "luma_factor", by[0][0]);
    gl_set_float(program, "alpha_factor", sampled / ((1 << yuv->depth) - 1));
    gl_set_floats(program, "chroma_factors", 4, (float[]){by[0][2], by[1][1], by[1][2], by[2][1]});
    gl_set_floats(program, "offsets", 3, (float[]){by[0][3], by[1][3], by[2][3]});
}

static void bind_yuv(const gl_texels *self, GLuint program)
{
    const picture_yuv *yuv = &self->form->yuv;
    const picture *chroma = &self->planes[1]->base;
    const double across = 1.0 / (chroma->width << yuv->shift_x), down = 1.0 / (chroma->height << yuv->shift_y);
    const double first_column = yuv->shift_x && yuv->cosited_x ? 1 : 0.5;
    gl_set_floats(program, "to_chroma", 4, (float[]){across, down, first_column * across, 0.5 * down});
    gl_set_texture(program, "chroma_plane", 1, self->planes[1]->texture);
    if (self->planes[2])
        gl_set_texture(program, "alpha_plane", 2, self->planes[2]->texture);
    set_matrix(yuv, program);
}

void gl_texels_bind(const gl_texels *self, GLuint program)
{
    gl_set_texture(program, "first_plane", 0, self->planes[0]->texture);
    gl_set_floats(program, "texel_size", 2, (float[]){1.0 / self->form->width, 1.0 / self->form->height});
    if (self->form->format == PICTURE_YUV)
        bind_yuv(self, program);
}
