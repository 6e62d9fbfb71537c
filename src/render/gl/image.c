#include "gl/image.h"

#include <assert.h>

#include "base/shared.h"
#include "gl/device.h"

/* A slow video leaves its textures idle for some frames, and an animated size leaves new ones on every frame. */
enum { MOST_IDLE_FRAMES = 120, MOST_IDLE_BYTES = 128 << 20 };

gl_layout gl_layout_of(GLenum format)
{
    static const gl_layout layouts[] = {
        {GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT, 8},
        {GL_RGBA32F, GL_RGBA, GL_FLOAT, 16},
        {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, 4},
        {GL_RGBA16, GL_RGBA, GL_UNSIGNED_SHORT, 8},
        {GL_R16F, GL_RED, GL_HALF_FLOAT, 2},
        {GL_R32F, GL_RED, GL_FLOAT, 4},
        {GL_R8, GL_RED, GL_UNSIGNED_BYTE, 1},
        {GL_R16, GL_RED, GL_UNSIGNED_SHORT, 2},
        {GL_RG16F, GL_RG, GL_HALF_FLOAT, 4},
        {GL_RG32F, GL_RG, GL_FLOAT, 8},
        {GL_RG8, GL_RG, GL_UNSIGNED_BYTE, 2},
        {GL_RG16, GL_RG, GL_UNSIGNED_SHORT, 4},
        {GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT, 4},
        {GL_RG32UI, GL_RG_INTEGER, GL_UNSIGNED_INT, 8},
        {GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT, 16},
    };
    size_t i = 0;
    while (i + 1 < COUNT_OF(layouts) && layouts[i].format != format)
        i++;
    assert(layouts[i].format == format);
    return layouts[i];
}

static void forget_result(gl_image *self)
{
    if (self->ready)
        glDeleteSync(self->ready);
    shared_release(self->pixels);
    self->ready = NULL;
    self->pixels = NULL;
    self->is_result = false;
}

static gl_image *make_image(GLenum format, int width, int height)
{
    gl_image *self = shared_create(sizeof *self, NULL);
    *self = (gl_image){{PICTURE_TEXTURE, width, height}, .format = format};
    const gl_layout layout = gl_layout_of(format);
    const GLint filter = layout.type == GL_UNSIGNED_INT ? GL_NEAREST : GL_LINEAR;
    glGenTextures(1, &self->texture);
    glActiveTexture(GL_SPARE_UNIT);
    glBindTexture(GL_TEXTURE_2D, self->texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0);
    glTexImage2D(GL_TEXTURE_2D, 0, (GLint)format, width, height, 0, layout.channels, layout.type, NULL);
    return self;
}

static void delete_image(gl_image *self)
{
    forget_result(self);
    picture_pool_finish(&self->buffers);
    glDeleteFramebuffers(1, &self->framebuffer);
    glDeleteTextures(1, &self->texture);
    shared_release(self);
}

gl_image *gl_image_take(gl_device *gl, GLenum format, int width, int height)
{
    ARRAY_EACH (each, gl->images) {
        gl_image *idle = *each;
        if (idle->format != format || idle->base.width != width || idle->base.height != height || !shared_is_sole(idle))
            continue;
        forget_result(idle);
        idle->base.opaque = idle->straight = false;
        idle->idle_frames = 0;
        return shared_retain(idle);
    }
    ARRAY_PUSH(gl->images, make_image(format, width, height));
    return shared_retain(ARRAY_LAST(gl->images));
}

void gl_image_target(gl_image *image)
{
    const bool first = image->texture && !image->framebuffer;
    if (first)
        glGenFramebuffers(1, &image->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, image->framebuffer);
    if (first)
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, image->texture, 0);
    glViewport(0, 0, image->base.width, image->base.height);
}

void gl_image_pool_sweep(gl_image_pool *pool)
{
    size_t idle_bytes = 0, kept = 0;
    ARRAY_EACH (each, *pool) {
        gl_image *image = *each;
        const bool idle = shared_is_sole(image);
        image->idle_frames = idle ? image->idle_frames + 1 : 0;
        if (!idle && image->is_result && !image->ready)
            image->ready = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
        const bool spare = image->idle_frames > 3;
        if (spare)
            idle_bytes += (size_t)image->base.width * image->base.height * gl_layout_of(image->format).bytes;
        if (spare && (image->idle_frames > MOST_IDLE_FRAMES || idle_bytes > MOST_IDLE_BYTES))
            delete_image(image);
        else
            pool->items[kept++] = image;
    }
    pool->count = kept;
}

void gl_image_pool_finish(gl_image_pool *pool)
{
    ARRAY_EACH (each, *pool)
        delete_image(*each);
    ARRAY_FREE(*pool);
}
