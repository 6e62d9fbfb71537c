#include "gl/readback.h"

#include "base/shared.h"
#include "gl/device.h"
#include "gl/halves.h"

/* clang-format off */
/* A driver may round either way as it stores a byte, so the code is chosen here. */
static const char narrowing[] = GLSL(
    void main() { result = floor(texel_at(ivec2(gl_FragCoord.xy)) * 255.0 + 0.5) / 255.0; });
/* clang-format on */

static void narrow_by_shader(gl_device *gl, gl_image *result, picture *out)
{
    const gl_texels texels = {&result->base, {result}, gl_alpha_step_for(&result->base, ALPHA_STRAIGHT, true)};
    gl_shader shader = {.fragment[GL_TEXEL_PIECES] = narrowing};
    gl_texels_pieces(&texels, shader.fragment);
    gl_image *narrow = gl_image_take(gl, GL_RGBA8, out->width, out->height);
    gl_device_reset(gl);
    gl_image_target(narrow);
    gl_texels_bind(&texels, gl_program_use(gl, &shader));
    gl_draw_whole(gl);
    glReadPixels(0, 0, out->width, out->height, GL_RGBA, GL_UNSIGNED_BYTE, out->planes[0]);
    shared_release(narrow);
}

/* In software there is no bus to spare, and one more pass costs four times what this does. */
static void narrow_here(gl_device *gl, gl_image *result, picture *out)
{
    enum { BAND_BYTES = 256 << 10, PIXEL_BYTES = 8 };
    const int band = BAND_BYTES / PIXEL_BYTES / out->width;
    ARRAY_RESERVE(gl->room, BAND_BYTES);
    gl_image_target(result);
    for (int top = 0; top < out->height; top += band) {
        const int rows = MIN(band, out->height - top);
        glReadPixels(0, top, out->width, rows, GL_RGBA, GL_HALF_FLOAT, gl->room.items);
        halves_narrow(out->planes[0] + top * out->strides[0], (const uint16_t *)gl->room.items, rows * out->width,
                      result->base.opaque);
    }
}

static bool is_opaque(const picture *pixels)
{
    const size_t size = picture_packed_size(PICTURE_RGBA8, pixels->width, pixels->height);
    for (size_t i = 3; i < size; i += 4)
        if (pixels->planes[0][i] != 255)
            return false;
    return true;
}

const picture *gl_read_back(gl_device *gl, gl_image *result)
{
    if (result->pixels)
        return result->pixels;
    picture *out = picture_pool_take(&result->buffers, PICTURE_RGBA8, result->base.width, result->base.height);
    if (gl->software && halves_can_narrow() && (result->base.opaque || result->straight))
        narrow_here(gl, result, out);
    else
        narrow_by_shader(gl, result, out);
    out->opaque = result->base.opaque || is_opaque(out);
    return result->pixels = out;
}
