/* Textures, which are refilled instead of deleted, so that a steady frame makes none. */
#pragma once

#include <epoxy/gl.h>

#include "base/memory.h"
#include "plan/picture.h"

typedef struct gl_device gl_device;

/* A shared block, which any thread may release. Its texture is filtered linearly, unless it holds integers, and clamped
 * at its edges. Row 0 is the top, so gl_FragCoord is in the plan's pixels and nothing is ever flipped. */
typedef struct gl_image {
    picture base;  /* PICTURE_TEXTURE, with the size and `opaque` */
    bool straight; /* otherwise its colours are premultiplied */
    GLenum format;
    GLuint texture, framebuffer;

    /* Of a pass's result. */
    bool is_result;
    GLsync ready;    /* from the end of its frame, for other contexts to wait on */
    picture *pixels; /* once it has been read back */
    picture_pool buffers;

    int idle_frames;
} gl_image;

typedef ARRAY(gl_image *) gl_image_pool;

static inline gl_image *gl_image_of(const picture *any)
{
    return any && any->format == PICTURE_TEXTURE ? (gl_image *)any : NULL;
}

/* A reference to an image that nobody else is using, with its texels unset. Hold it for as long as you like. `format`
 * is one of GL_RGBA16F, GL_RGBA32F, GL_RGBA8, GL_RGBA16, GL_R16F, GL_R32F, GL_R8, GL_R16, GL_RG16F, GL_RG32F, GL_RG8,
 * GL_RG16, GL_R32UI, GL_RG32UI and GL_RGBA32UI. It leaves every binding as it was, but for the last texture unit's. */
gl_image *gl_image_take(gl_device *gl, GLenum format, int width, int height);

/* Makes it what is drawn to, with a viewport of its size. */
void gl_image_target(gl_image *image);

/* The unit that making and filling textures uses, so that they disturb no input that has been bound. */
#define GL_SPARE_UNIT GL_TEXTURE15

/* How texels of a format are laid out in memory, for glTexSubImage2D(). */
typedef struct gl_layout {
    GLenum format, channels, type;
    int bytes;
} gl_layout;

gl_layout gl_layout_of(GLenum format);

/* Once a frame: fences new results, and deletes what has long been idle. */
void gl_image_pool_sweep(gl_image_pool *pool);
void gl_image_pool_finish(gl_image_pool *pool);
