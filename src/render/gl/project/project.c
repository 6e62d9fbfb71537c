/* Reads each surface's picture through a map, which is made again only when something has moved. */
#include "base/shared.h"
#include "gl/project/map.h"
#include "projection/layout.h"

/* Beyond 2:1 an axis is the mean of a box, which grows to a pixel's width by 2.25:1. */
static const char reading[] = GLSL(
    uniform sampler2D picture;
    uniform vec4 outside;
    uniform bool thrown;
    vec4 read(vec4 entry) {
        vec2 texels = vec2(textureSize(picture, 0));
        vec2 shrink = exp2((vec2(int(entry.z) & 127, int(entry.z) >> 7 & 127) - 64.0) / 8.0);
        vec2 box = shrink * clamp((shrink - 2.0) * 4.0, 0.0, 1.0), taps = clamp(ceil(box), 1.0, 16.0);
        vec4 sum = vec4(0.0);
        for (float y = 0.5; y < taps.y; y++)
            for (float x = 0.5; x < taps.x; x++)
                sum += textureLod(picture, entry.xy + (vec2(x, y) / taps - 0.5) * box / texels, 0.0);
        vec2 inside = clamp(min(entry.xy, 1.0 - entry.xy) * texels / shrink / 0.9 + 0.5, 0.0, 1.0);
        return mix(outside, sum / (taps.x * taps.y), thrown ? inside.x * inside.y : 1.0);
    });

static const char inking[] = GLSL(vec4 read(vec4 entry) { return vec4(entry.x); });

/* A dimmed pixel is dithered, so that a ramp has no bands once it is rounded to 8 bits. */
static const char drawing[] = GLSL(
    uniform sampler2D nearest, farthest;
    uniform int surface;
    uniform float dither;
    const int ranks[16] = int[](0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5);
    void main() {
        ivec2 pixel = ivec2(gl_FragCoord.xy);
        vec4 near = texelFetch(nearest, pixel, 0), far = texelFetch(farthest, pixel, 0);
        result = vec4(0.0);
        if (int(near.z) >> 14 == surface) {
            result = read(near) * near.w;
            float offset = (float(ranks[(pixel.y & 3) * 4 + (pixel.x & 3)]) - 7.5) / 16.0 * dither;
            result.rgb = near.w + far.w < 0.999 ? max(result.rgb + offset * sign(result.rgb), 0.0) : result.rgb;
        }
        if (int(far.z) >> 14 == surface)
            result += read(far) * far.w;
    });

typedef struct projecting {
    projection_layout mapped;
    gl_projection_map map;
    ARRAY(const gl_image *) pictures;
} projecting;

static void finish_projecting(void *block)
{
    projecting *self = block;
    projection_layout_finish(&self->mapped);
    gl_projection_map_finish(&self->map);
    ARRAY_FREE(self->pictures);
}

static void draw_surfaces(const projecting *self, const gl_pass *job, const projection *parts)
{
    const bool light = parts->head->style == PROJECT_LIGHT;
    gl_image_target(job->out);
    glClearBufferfv(GL_COLOR, 0, (float[4]){0, 0, 0, light});
    glEnable(GL_BLEND);
    glBlendEquation(GL_FUNC_ADD);
    glBlendFuncSeparate(GL_ONE, GL_ONE, light ? GL_ZERO : GL_ONE, GL_ONE);
    const GLuint program = gl_program_use(
        job->gl, &(gl_shader){.fragment = {parts->head->style == PROJECT_WIRE ? inking : reading, drawing}});
    gl_set_texture(program, "nearest", 0, self->map.layers[0]->texture);
    gl_set_texture(program, "farthest", 1, self->map.layers[1]->texture);
    gl_set_float(program, "dither", light && !job->gl->linear ? 1 / 255.0F : 0);
    for (uint32_t i = 0; i < parts->head->surface_count; i++) {
        const float *outside = parts->surfaces[i].outside;
        gl_set_texture(program, "picture", 2, self->pictures.items[i]->texture);
        gl_set_int(program, "surface", (int)i + 1);
        gl_set_int(program, "thrown", parts->surfaces[i].mapping == MAPPING_THROWN);
        gl_set_floats(
            program, "outside", 4,
            (float[4]){outside[0] * outside[3], outside[1] * outside[3], outside[2] * outside[3], outside[3]});
        gl_directions_scissor(&self->map.directions, job, i);
        gl_draw_whole(job->gl);
    }
    job->out->base.opaque = light;
}

void gl_project(const gl_pass *job)
{
    if (!*job->kept)
        *job->kept = shared_create(sizeof(projecting), finish_projecting);
    projecting *self = *job->kept;
    const projection parts = projection_read(job->what->details.items);
    self->pictures.count = 0;
    for (uint32_t i = 0; i < parts.head->surface_count; i++)
        ARRAY_PUSH(self->pictures, gl_input(job, job->what->inputs.items[i], ALPHA_STRAIGHT));
    if (projection_layout_update(&self->mapped, job->what))
        gl_projection_map_make(&self->map, job);
    draw_surfaces(self, job, &parts);
}
