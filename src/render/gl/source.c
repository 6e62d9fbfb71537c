#include "gl/source.h"

#include "base/shared.h"
#include "gl/device.h"
#include "texel_map.h"

/* clang-format off */
static const char unpacking[] = GLSL(
    void main() { result = texel_at(ivec2(gl_FragCoord.xy)); });

/* Along one axis, each texel is the mean of a box. */
static const char shrinking[] = GLSL(
    uniform ivec2 axis;
    uniform float shrink, half_box, size;
    void main() {
        float centre = dot(gl_FragCoord.xy, vec2(axis)) * shrink;
        float low = clamp(centre - half_box, 0.0, size - 1.0), high = min(centre + half_box, size);
        ivec2 line = ivec2(gl_FragCoord.xy) * axis.yx;
        vec4 sum = vec4(0.0);
        for (float i = floor(low); i < high; i++)
            sum += (min(high, i + 1.0) - max(low, i)) * texel_at(line + axis * int(i));
        result = sum / (high - low);
    });
/* clang-format on */

static const gl_copy *find_copy(gl_device *gl, const gl_copy *wanted)
{
    ARRAY_EACH (each, gl->copies) {
        if (each->original == wanted->original && each->kind == wanted->kind && each->step == wanted->step &&
            each->linear == wanted->linear && each->shrink[0] == wanted->shrink[0] &&
            each->shrink[1] == wanted->shrink[1]) {
            each->used = true;
            return each;
        }
    }
    return NULL;
}

static const gl_copy *keep_copy(gl_device *gl, gl_copy made)
{
    shared_retain(made.original);
    made.used = made.fresh = true;
    ARRAY_PUSH(gl->copies, made);
    return &ARRAY_LAST(gl->copies);
}

gl_texels gl_source_stored(gl_device *gl, const picture *from, gl_alpha_step step)
{
    if (gl_image_of(from))
        return (gl_texels){from, {gl_image_of(from)}, step};
    gl_copy wanted = {from, COPY_UPLOADED};
    const gl_copy *found = find_copy(gl, &wanted);
    if (!found) {
        gl_upload(gl, from, wanted.planes);
        found = keep_copy(gl, wanted);
    }
    return (gl_texels){from, {found->planes[0], found->planes[1], found->planes[2]}, step};
}

/* The smallest that loses nothing that matters. Eight bits would spoil the colour of faint texels. */
static GLenum format_for(const gl_device *gl, const picture *from, gl_alpha_step step)
{
    if (step != STEP_OPAQUE || gl_image_of(from))
        return GL_RGBA16F;
    return from->format == PICTURE_YUV && (from->yuv.depth > 8 || gl->linear) ? GL_RGBA16 : GL_RGBA8;
}

/* Readies a draw from `texels` to all of a new image. */
static gl_image *begin_copy(gl_device *gl, const gl_texels *texels, const char *main, const int size[2],
                            GLuint *program)
{
    gl_image *made = gl_image_take(gl, format_for(gl, texels->form, texels->step), size[0], size[1]);
    made->base.opaque = gl_alpha_step_is_opaque(texels->step);
    gl_image_target(made);
    gl_shader shader = {.fragment[GL_TEXEL_PIECES] = main};
    gl_texels_pieces(texels, shader.fragment);
    *program = gl_program_use(gl, &shader);
    gl_texels_bind(texels, *program);
    return made;
}

gl_image *gl_source_unpacked(gl_device *gl, const picture *from, gl_alpha_step step)
{
    const gl_texels stored = gl_source_stored(gl, from, step);
    if ((from->format == PICTURE_RGBA8 || gl_image_of(from)) && (step == STEP_NONE || from->opaque))
        return stored.planes[0];
    gl_copy wanted = {from, COPY_UNPACKED, step, gl->linear};
    const gl_copy *found = find_copy(gl, &wanted);
    if (found)
        return found->planes[0];
    GLuint program;
    wanted.planes[0] = begin_copy(gl, &stored, unpacking, (int[]){from->width, from->height}, &program);
    gl_draw_whole(gl);
    return keep_copy(gl, wanted)->planes[0];
}

static gl_image *shrink_axis(gl_device *gl, const gl_texels *texels, int axis, double shrink, const int size[2])
{
    GLuint program;
    gl_image *made = begin_copy(gl, texels, shrinking, size, &program);
    gl_set_ints(program, "axis", 2, (int[]){!axis, axis});
    gl_set_float(program, "shrink", shrink);
    gl_set_float(program, "half_box", texel_box_width(shrink) / 2);
    gl_set_float(program, "size", axis ? texels->form->height : texels->form->width);
    gl_draw_whole(gl);
    return made;
}

gl_image *gl_source_shrunk(gl_device *gl, const picture *from, gl_alpha_step step, const double shrink[2],
                           const int size[2])
{
    gl_copy wanted = {from, COPY_SHRUNK, step, gl->linear, {shrink[0], shrink[1]}};
    const gl_copy *found = find_copy(gl, &wanted);
    if (found)
        return found->planes[0];
    gl_texels texels = gl_source_stored(gl, from, step);
    int reached[2] = {from->width, from->height};
    for (int axis = 0; axis < 2; axis++) {
        if (shrink[axis] <= 1)
            continue;
        reached[axis] = size[axis];
        gl_image *made = shrink_axis(gl, &texels, axis, shrink[axis], reached);
        shared_release(wanted.planes[0]);
        wanted.planes[0] = made;
        texels = (gl_texels){(const picture *)made, {made}, STEP_NONE};
    }
    return keep_copy(gl, wanted)->planes[0];
}

static void drop_copy(const gl_copy *copy)
{
    shared_release(copy->original);
    for (size_t i = 0; i < COUNT_OF(copy->planes); i++)
        shared_release(copy->planes[i]);
}

static bool is_replaced(const gl_copy_cache *cache, const gl_copy *copy)
{
    ARRAY_EACH (other, *cache)
        if (other->fresh && other->original == copy->original && other->kind == COPY_SHRUNK)
            return true;
    return false;
}

void gl_copy_cache_sweep(gl_copy_cache *cache)
{
    for (size_t i = cache->count; i-- > 0;) {
        const gl_copy *copy = &cache->items[i];
        if (copy->stale || (copy->kind == COPY_SHRUNK && !copy->used && is_replaced(cache, copy))) {
            drop_copy(copy);
            ARRAY_SWAP_REMOVE(*cache, i);
        }
    }
    ARRAY_EACH (copy, *cache)
        copy->used = copy->fresh = false;
}

void gl_copy_cache_finish(gl_copy_cache *cache)
{
    ARRAY_EACH (copy, *cache)
        drop_copy(copy);
    ARRAY_FREE(*cache);
}
