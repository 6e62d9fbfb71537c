/* PASS_WARP: each surface's facets are drawn as they are, and a pixel finds its place through its facet's map. */
#include "gl/passes.h"

#include "base/shared.h"
#include "warp/layout.h"

static const char facet_corners[] = GLSL(
    uniform samplerBuffer facets;
    uniform vec2 size;
    flat out vec3 to_u, to_v, to_w;
    void main() {
        int first = gl_VertexID / 3 * 5;
        vec3 a = texelFetch(facets, first).xyz, b = texelFetch(facets, first + 1).xyz;
        vec2 corners[3] = vec2[3](a.xy, vec2(a.z, b.x), b.yz);
        to_u = texelFetch(facets, first + 2).xyz;
        to_v = texelFetch(facets, first + 3).xyz;
        to_w = texelFetch(facets, first + 4).xyz;
        gl_Position = vec4(corners[gl_VertexID % 3] / size * 2.0 - 1.0, 0.0, 1.0);
    });

static const char covering[] = GLSL(
    flat in vec3 to_u, to_v, to_w;
    uniform sampler2D source, mask;
    uniform vec4 region;
    uniform vec2 limit;
    uniform ivec4 mask_box;
    uniform float unmasked;

    /* The columns of `slopes` are the changes of the place from pixel to pixel, across and down. */
    float outline_cover(vec2 place, mat2 slopes) {
        vec2 pixels = inversesqrt(slopes[0] * slopes[0] + slopes[1] * slopes[1]);
        vec2 cover = min(place * pixels, 0.5) + min((limit - place) * pixels, 0.5);
        cover = clamp(cover * 1.008 - 0.004, 0.0, 1.0);
        return cover.x * cover.y;
    }

    float mask_cover() {
        ivec2 at = ivec2(gl_FragCoord.xy) - mask_box.xy;
        bool inside = all(greaterThanEqual(at, ivec2(0))) && all(lessThan(at, mask_box.zw));
        return inside ? texelFetch(mask, at, 0).r : unmasked;
    });

static const char copying[] = GLSL(
    vec4 fetch(vec2 place, mat2 slopes) {
        ivec2 size = textureSize(source, 0);
        return texelFetch(source, clamp(ivec2((region.xy + region.zw * place) * vec2(size)), ivec2(0), size - 1), 0);
    });

static const char filtering[] = GLSL(
    uniform float most_taps;
    vec4 fetch(vec2 place, mat2 slopes) {
        vec2 extent = region.zw * vec2(textureSize(source, 0));
        vec2 shrink = min(vec2(length(slopes[0] * extent), length(slopes[1] * extent)), most_taps);
        vec2 count = mix(vec2(1.0), floor(shrink + 0.95), greaterThan(shrink, vec2(2.01)));
        vec2 spacing = clamp((shrink - 2.0) * 4.0, 0.0, 1.0) / count;
        vec2 first = place + slopes * (spacing * (1.0 - count) / 2.0);
        vec4 sum = vec4(0.0);
        for (float j = 0.0; j < count.y; j++)
            for (float i = 0.0; i < count.x; i++)
                sum += textureLod(source, region.xy + region.zw * (first + slopes * (spacing * vec2(i, j))), 0.0);
        return sum / (count.x * count.y);
    });

static const char shading[] = GLSL(
    uniform vec4 zone_scale, zone_offset;
    uniform float brightness, tone_gamma, gamma, floor_light, single_share;
    uniform ivec2 dither_steps;

    vec3 power(vec3 base, float exponent) {
        return mix(vec3(0.0), pow(max(base, 1e-30), vec3(exponent)), greaterThan(base, vec3(0.0)));
    }

    void main() {
        vec3 pixel = vec3(gl_FragCoord.xy, 1.0);
        float w = dot(to_w, pixel);
        vec2 place = vec2(dot(to_u, pixel), dot(to_v, pixel)) / w;
        mat2 slopes = (mat2(to_u.x, to_v.x, to_u.y, to_v.y) - outerProduct(place, to_w.xy)) / w;
        float cover = w > 2e-6 ? outline_cover(place, slopes) * mask_cover() : 0.0;
        if (!(cover > 0.0))
            discard;
        vec4 color = clamp(fetch(place, slopes), 0.0, 1.0);
        vec4 t = clamp(vec4(place.x, 1.0 - place.x, place.y, 1.0 - place.y) * zone_scale + zone_offset, 0.0, 1.0);
        vec4 ramps = t * t * (3.0 - 2.0 * t);
        bvec2 in_zone = lessThan(min(t.xz, t.yw), vec2(1.0));
        float ramp = ramps.x * ramps.y * ramps.z * ramps.w;
        if (tone_gamma != 1.0)
            color.rgb = power(color.rgb, 1.0 / tone_gamma);
        color.rgb *= brightness;
        if (floor_light > 0.0) {
            float share = all(in_zone) ? 0.0 : any(in_zone) ? single_share : 1.0;
            color.rgb = power(power(color.rgb, gamma) * ramp * (1.0 - floor_light) + share * floor_light, 1.0 / gamma);
        } else if (any(in_zone)) {
            color.rgb *= power(vec3(ramp), 1.0 / gamma).x;
        }

        /* Half floats hold codes only nearly, so dither would speckle a colour that nothing has changed. */
        bool changed = any(in_zone) || cover < 1.0 || brightness != 1.0 || tone_gamma != 1.0 || floor_light > 0.0;
        ivec2 phases = ivec2(gl_FragCoord.xy) * dither_steps;
        float dither = changed ? (float((phases.x + phases.y) & 65535) * (120.0 / 65536.0) + 4.0) / 128.0 : 0.5;
        result = vec4(floor(color.rgb * cover * 255.0 + dither) / 255.0, color.a * cover);
    });

typedef struct gl_surface {
    GLuint buffer, facets; /* and the texture that reads it */
    gl_image *mask;        /* or null */
} gl_surface;

typedef struct gl_warper {
    warp_layout layout;
    ARRAY(gl_surface) surfaces; /* at least one for each of the layout's */
} gl_warper;

static void warper_finish(void *block)
{
    gl_warper *self = block;
    ARRAY_EACH (each, self->surfaces) {
        glDeleteTextures(1, &each->facets);
        glDeleteBuffers(1, &each->buffer);
        shared_release(each->mask);
    }
    ARRAY_FREE(self->surfaces);
    warp_layout_finish(&self->layout);
}

static void upload_facets(gl_surface *self, const facet_list *facets)
{
    _Static_assert(sizeof(facet) == 5 * sizeof(float[3]), "the vertex shader reads a facet as five texels");
    if (!self->buffer) {
        glGenBuffers(1, &self->buffer);
        glGenTextures(1, &self->facets);
    }
    glBindBuffer(GL_TEXTURE_BUFFER, self->buffer);
    glBufferData(GL_TEXTURE_BUFFER, (GLsizeiptr)(facets->count * sizeof(facet)), facets->items, GL_DYNAMIC_DRAW);
    glActiveTexture(GL_SPARE_UNIT);
    glBindTexture(GL_TEXTURE_BUFFER, self->facets);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RGB32F, self->buffer);
}

static void upload_mask(gl_device *gl, gl_surface *self, const mask_image *mask)
{
    shared_release(self->mask);
    self->mask = mask->width ? gl_image_take(gl, GL_R8, mask->width, mask->height) : NULL;
    if (!self->mask)
        return;
    glActiveTexture(GL_SPARE_UNIT);
    glBindTexture(GL_TEXTURE_2D, self->mask->texture);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, mask->width, mask->height, GL_RED, GL_UNSIGNED_BYTE, mask->values.items);
}

static void set_terms(GLuint program, const surface_layout *layout, warp_tone tone)
{
    const mask_image *mask = &layout->mask;
    gl_set_floats(program, "size", 2, (float[2]){(float)layout->size[0], (float)layout->size[1]});
    gl_set_floats(program, "region", 4, layout->placed.region);
    gl_set_floats(program, "limit", 2, layout->terms.limit);
    gl_set_ints(program, "mask_box", 4, (int[4]){mask->left, mask->top, mask->width, mask->height});
    gl_set_float(program, "unmasked", (float)mask->elsewhere / 255);
    gl_set_float(program, "most_taps", WARP_MOST_TAPS);
    gl_set_floats(program, "zone_scale", 4, layout->terms.zone_scale);
    gl_set_floats(program, "zone_offset", 4, layout->terms.zone_offset);
    gl_set_float(program, "brightness", tone.brightness);
    gl_set_float(program, "tone_gamma", tone.gamma);
    gl_set_float(program, "gamma", layout->placed.gamma);
    gl_set_float(program, "floor_light", layout->terms.floor);
    gl_set_float(program, "single_share", layout->terms.single_share);
    gl_set_ints(program, "dither_steps", 2, (int[2]){WARP_DITHER_X, WARP_DITHER_Y});
}

static void draw_surface(const gl_pass *job, const gl_warper *self, size_t index)
{
    const surface_layout *layout = &self->layout.surfaces.items[index];
    const gl_surface *own = &self->surfaces.items[index];
    const warp_tone tone = self->layout.tone;
    gl_device_reset(job->gl);
    const gl_image *source =
        (tone.keeps_alpha ? gl_input_straight : gl_input)(job, job->what->inputs.items[index], ALPHA_STRAIGHT);
    job->out->base.opaque = !tone.keeps_alpha || source->base.opaque;
    gl_image_target(job->out);
    const GLuint program = gl_program_use(
        job->gl, &(gl_shader){facet_corners, {covering, layout->placed.exact ? copying : filtering, shading}});
    set_terms(program, layout, tone);
    gl_set_texture(program, "source", 0, source->texture);
    gl_set_texture(program, "mask", 1, (own->mask ? own->mask : job->gl->nothing)->texture);
    glActiveTexture(GL_TEXTURE3);
    glBindTexture(GL_TEXTURE_BUFFER, own->facets);
    gl_set_int(program, "facets", 3);
    if (!tone.keeps_alpha)
        glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glDrawArrays(GL_TRIANGLES, 0, (GLsizei)(3 * layout->facets.count));
}

void gl_warp(const gl_pass *job)
{
    if (!*job->kept)
        *job->kept = shared_create(sizeof(gl_warper), warper_finish);
    gl_warper *self = *job->kept;
    warp_layout_update(&self->layout, job->what);
    gl_image_target(job->out);
    glClearBufferfv(GL_COLOR, 0, (float[4]){0, 0, 0, 1});
    job->out->base.opaque = true;
    job->out->straight = self->layout.tone.keeps_alpha;
    for (size_t i = 0; i < self->layout.surfaces.count; i++) {
        const surface_layout *layout = &self->layout.surfaces.items[i];
        if (i == self->surfaces.count)
            ARRAY_PUSH(self->surfaces, (gl_surface){0});
        if (layout->new_mask)
            upload_mask(job->gl, &self->surfaces.items[i], &layout->mask);
        if (layout->new_facets && layout->facets.count)
            upload_facets(&self->surfaces.items[i], &layout->facets);
        if (layout->facets.count)
            draw_surface(job, self, i);
    }
}
