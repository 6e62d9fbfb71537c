#include "gl/passes.h"

#include "base/shared.h"
#include "gl/blending.h"
#include "gl/quad.h"
#include "texel_map.h"

/* clang-format off */
static const char of_color[] = GLSL(
    uniform vec4 color;
    vec4 shown(vec2 pixel) { return color; });

static const char of_copied_texels[] = GLSL(
    uniform mat3x2 to_texels;
    uniform vec2 last_texel;
    vec4 shown(vec2 pixel) {
        return texel_at(ivec2(clamp(to_texels * vec3(pixel, 1.0), vec2(0.0), last_texel) + 0.5));
    });

static const char of_filtered_texels[] = GLSL(
    uniform mat3x2 to_texels;
    vec4 shown(vec2 pixel) { return texel_near(to_texels * vec3(pixel, 1.0)); });

static const char drawing[] = GLSL(
    uniform vec2 first_pixel;
    uniform float opacity;
    void main() {
        vec2 pixel = gl_FragCoord.xy - first_pixel;
        result = blended(shown(pixel), opacity * coverage(pixel));
    });
/* clang-format on */

/* A draw that changes something. */
typedef struct gl_layer {
    const plan_draw *draw;
    const picture *pixels; /* null for a colour */
    gl_quad quad;
    gl_alpha_step step;
    bool solid; /* it is opaque wherever it covers a pixel whole */
} gl_layer;

static float unit_of(float value)
{
    return value > 0 ? MIN(value, 1) : 0;
}

static void premultiply(const gl_device *gl, const float straight[4], float color[4])
{
    color[3] = unit_of(straight[3]);
    for (int c = 0; c < 3; c++)
        color[c] = (gl->linear ? straight[c] : unit_of(straight[c])) * color[3];
}

static rect canvas_of(const gl_pass *job)
{
    return (rect){0, 0, job->out->base.width, job->out->base.height};
}

static bool make_layer(const gl_pass *job, size_t index, gl_layer *made)
{
    const plan_draw *draw = &job->what->draws.items[index];
    const picture *pixels = job->what->inputs.items[index];
    if (!(draw->opacity > 0) || (draw->source == SOURCE_COLOR ? !(draw->color[3] > 0) : !pixels))
        return false;
    *made = (gl_layer){draw, pixels, .step = pixels ? gl_alpha_step_for(pixels, draw->alpha, false) : STEP_NONE};
    made->solid = draw->opacity >= 1 && (pixels ? gl_alpha_step_is_opaque(made->step) : draw->color[3] >= 1);
    return gl_quad_make(&made->quad, draw, canvas_of(job));
}

static bool fills(const gl_layer *layer, rect area)
{
    return layer->solid && outline_overlap(&layer->quad.shape, area) == OVERLAP_ALL;
}

/* Whether one of the layers leaves no trace of what was in `area`. */
static bool any_hides(const gl_layer *layers, size_t count, rect area)
{
    for (size_t i = count; i-- > 0;)
        if (layers[i].draw->mode == BLEND_NORMAL && fills(&layers[i], area))
            return true;
    return false;
}

/* Video that is not enlarged is filtered as YUV, which saves a pass over all of its texels. */
static bool is_read_as_stored(const gl_texels *stored, const texel_map *map)
{
    const affine *by = &map->to_texels;
    return map->on_grid || (gl_texels_can_filter(stored) &&
                            (stored->form->format != PICTURE_YUV || fabs(by->xx * by->yy - by->xy * by->yx) > 0.9));
}

static gl_texels texels_for(gl_device *gl, const gl_layer *layer, const texel_map *map)
{
    gl_image *copy;
    if (texel_map_is_shrunk(map)) {
        copy = gl_source_shrunk(gl, layer->pixels, layer->step, map->shrink, (int[]){map->width, map->height});
    } else {
        const gl_texels stored = gl_source_stored(gl, layer->pixels, layer->step);
        if (is_read_as_stored(&stored, map))
            return stored;
        copy = gl_source_unpacked(gl, layer->pixels, layer->step);
    }
    return (gl_texels){&copy->base, {copy}, copy->base.opaque ? STEP_OPAQUE : STEP_NONE};
}

/* Places count from the first pixel of the box, which keeps them small enough for floats. */
static void set_map(GLuint program, const texel_map *map, rect box)
{
    const affine by = affine_then((affine){.xx = 1, .x0 = box.left, .yy = 1, .y0 = box.top}, map->to_texels);
    glUniformMatrix3x2fv(glGetUniformLocation(program, "to_texels"), 1, GL_FALSE,
                         (float[]){by.xx, by.yx, by.xy, by.yy, by.x0, by.y0});
    gl_set_floats(program, "last_texel", 2, (float[]){map->width - 1, map->height - 1});
}

/* A reference to an image that is, within `box`, a copy of the target. */
static gl_image *copy_backdrop(const gl_pass *job, rect box)
{
    gl_image *copy = gl_image_take(job->gl, job->out->format, job->out->base.width, job->out->base.height);
    glActiveTexture(GL_SPARE_UNIT);
    glBindTexture(GL_TEXTURE_2D, copy->texture);
    glCopyTexSubImage2D(GL_TEXTURE_2D, 0, box.left, box.top, box.left, box.top, box.right - box.left,
                        box.bottom - box.top);
    return copy;
}

static GLuint use_shader(gl_device *gl, const gl_layer *layer, const gl_blending *how)
{
    enum { BLENDING_AT = GL_TEXEL_PIECES, SHOWN_AT = BLENDING_AT + GL_BLENDING_PIECES };
    gl_shader shader = {gl_quad_vertex, {[SHOWN_AT] = of_color, gl_quad_piece(&layer->quad), drawing}};
    gl_blending_pieces(how, shader.fragment + BLENDING_AT);
    if (!layer->pixels) {
        float color[4];
        premultiply(gl, layer->draw->color, color);
        const GLuint program = gl_program_use(gl, &shader);
        gl_set_floats(program, "color", 4, color);
        return program;
    }
    const texel_map map = texel_map_make(layer->draw->to_source, layer->pixels, layer->quad.shape.bounds);
    const gl_texels texels = texels_for(gl, layer, &map);
    gl_texels_pieces(&texels, shader.fragment);
    shader.fragment[SHOWN_AT] = map.on_grid ? of_copied_texels : of_filtered_texels;
    const GLuint program = gl_program_use(gl, &shader);
    gl_texels_bind(&texels, program);
    set_map(program, &map, layer->quad.box);
    return program;
}

static void draw_layer(const gl_pass *job, const gl_layer *layer)
{
    const rect box = layer->quad.box;
    const gl_blending how = {.mode = layer->draw->mode,
                             .onto_opaque = job->out->base.opaque,
                             .replaces = layer->solid && layer->quad.whole,
                             .glows = layer->pixels && layer->draw->alpha == ALPHA_PREMULTIPLIED &&
                                      !gl_alpha_step_is_opaque(layer->step),
                             .linear = job->gl->linear};
    const GLuint program = use_shader(job->gl, layer, &how);
    gl_image_target(job->out);
    gl_image *backdrop = gl_blending_reads_backdrop(&how) ? copy_backdrop(job, box) : NULL;
    if (backdrop)
        gl_set_texture(program, "backdrop", 3, backdrop->texture);
    gl_set_floats(program, "first_pixel", 2, (float[]){box.left + 0.5, box.top + 0.5});
    gl_set_float(program, "opacity", unit_of(layer->draw->opacity));
    gl_blending_apply(&how);
    gl_quad_draw(&layer->quad, program, &job->out->base);
    glDisable(GL_BLEND);
    shared_release(backdrop);
    job->out->base.opaque |= fills(layer, canvas_of(job));
}

void gl_composite(const gl_pass *job)
{
    gl_device *gl = job->gl;
    ARRAY_RESERVE(gl->room, (job->what->draws.count + 1) * sizeof(gl_layer));
    gl_layer *layers = (gl_layer *)gl->room.items;
    size_t count = 0;
    for (size_t i = 0; i < job->what->draws.count; i++)
        count += make_layer(job, i, &layers[count]);

    float background[4];
    premultiply(gl, job->what->pass.background, background);
    job->out->base.opaque = background[3] >= 1;
    if (!any_hides(layers, count, canvas_of(job))) {
        gl_image_target(job->out);
        glClearBufferfv(GL_COLOR, 0, background);
    }
    for (size_t i = 0; i < count; i++)
        if (!any_hides(layers + i + 1, count - i - 1, layers[i].quad.box))
            draw_layer(job, &layers[i]);
}
