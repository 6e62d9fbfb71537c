#include "gl/device.h"

#include <string.h>

#include "base/shared.h"
#include "base/text.h"
#include "base/thread.h"
#include "render/gl_context.h"

bool gl_context_is_software(void)
{
    const char *name = (const char *)glGetString(GL_RENDERER);
    static const char *const drivers[] = {"llvmpipe", "softpipe", "SWR", "SwiftShader", "Software"};
    for (size_t i = 0; i < COUNT_OF(drivers); i++)
        if (strstr(name, drivers[i]))
            return true;
    return false;
}

gl_device *gl_device_create(logger log)
{
    gl_device *self = NEW(gl_device);
    self->log = log;
    self->name = text_copy((const char *)glGetString(GL_RENDERER));
    self->software = gl_context_is_software();
    glGenVertexArrays(1, &self->no_vertices);
    glDisable(GL_DITHER);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    self->nothing = gl_image_take(self, GL_RGBA8, 1, 1);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, (const uint8_t[4]){0});
    return self;
}

void gl_device_destroy(gl_device *self)
{
    glFinish();
    glUseProgram(0);
    for (size_t i = 0; i < COUNT_OF(self->last_frames); i++)
        glDeleteSync(self->last_frames[i]);
    shared_release(self->user_programs);
    shared_release(self->nothing);
    gl_copy_cache_finish(&self->copies);
    gl_uploader_finish(&self->uploader);
    gl_image_pool_finish(&self->images);
    gl_program_cache_finish(&self->programs);
    glDeleteVertexArrays(1, &self->no_vertices);
    ARRAY_FREE(self->room);
    free(self->name);
    free(self);
}

void gl_device_reset(const gl_device *self)
{
    static const GLenum tests[] = {GL_BLEND, GL_SCISSOR_TEST, GL_DEPTH_TEST, GL_STENCIL_TEST, GL_CULL_FACE};
    for (size_t i = 0; i < COUNT_OF(tests); i++)
        glDisable(tests[i]);
    glBlendEquation(GL_FUNC_ADD);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glBindVertexArray(self->no_vertices);
}

void gl_wait_for(GLsync fence)
{
    while (fence && glClientWaitSync(fence, 0, NS_PER_SECOND) == GL_TIMEOUT_EXPIRED)
        continue;
}

static bool holds(picture_span list, const picture *wanted)
{
    for (size_t i = 0; i < list.count; i++)
        if (list.items[i] == wanted)
            return true;
    return false;
}

static void report_error(gl_device *self)
{
    const GLenum error = glGetError();
    if (error == GL_NO_ERROR || error == self->last_error)
        return;
    self->last_error = error;
    if (error == GL_OUT_OF_MEMORY)
        log_say(&self->log, LOG_ERROR, "OpenGL is out of memory; use smaller pictures, or --backend cpu");
    else
        log_say(&self->log, LOG_ERROR, "OpenGL reports error 0x%04x, so the picture may be wrong", error);
}

void gl_device_end_frame(gl_device *self, picture_span textures, picture_span results)
{
    ARRAY_EACH (copy, self->copies)
        copy->stale = !holds(textures, copy->original) && !holds(results, copy->original);
    gl_copy_cache_sweep(&self->copies);
    gl_image_pool_sweep(&self->images);

    GLsync oldest = self->last_frames[1];
    self->last_frames[1] = self->last_frames[0];
    self->last_frames[0] = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    glFlush();
    gl_wait_for(oldest);
    glDeleteSync(oldest);
    report_error(self);
}
