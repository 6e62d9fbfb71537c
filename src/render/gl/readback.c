#include "gl/readback.h"

#include "base/shared.h"
#include "gl/device.h"

/* The spec lets a driver round either way as it stores a byte, so the code is chosen here. */
static const char narrowing[] = GLSL(
    void main() {
        vec4 color = texel_at(ivec2(gl_FragCoord.xy));
        result = floor(color * 255.0 + 0.5) / 255.0;
    });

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
    const int width = result->base.width, height = result->base.height;
    const gl_texels texels = {&result->base, {result}, gl_alpha_step_for(&result->base, ALPHA_STRAIGHT, true)};
    gl_shader shader = {.fragment[GL_TEXEL_PIECES] = narrowing};
    gl_texels_pieces(&texels, shader.fragment);
    gl_image *narrow = gl_image_take(gl, GL_RGBA8, width, height);
    gl_device_reset(gl);
    gl_image_target(narrow);
    gl_texels_bind(&texels, gl_program_use(gl, &shader));
    gl_draw_whole(gl);

    result->pixels = picture_pool_take(&result->buffers, PICTURE_RGBA8, width, height);
    glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, result->pixels->planes[0]);
    result->pixels->opaque = result->base.opaque || is_opaque(result->pixels);
    shared_release(narrow);
    return result->pixels;
}
