/* All that is kept in one OpenGL context, which must be current for every function that takes it. */
#pragma once

#include "base/log.h"
#include "gl/program.h"
#include "gl/source.h"
#include "gl/upload.h"

struct gl_device {
    logger log;
    char *name;    /* the driver's */
    bool software; /* the driver draws on the processor */
    bool linear;   /* of the frame in hand: see frame_plan */

    gl_program_cache programs;
    void *user_programs; /* a shared block of shader/programs.c, or null */
    gl_image_pool images;
    gl_copy_cache copies;
    gl_uploader uploader;
    GLuint no_vertices;  /* a vertex array for shaders that read none */
    gl_image *nothing;   /* one transparent texel */
    ARRAY(uint8_t) room; /* for the pass in hand to use as it likes */
    GLsync last_frames[2];
    GLenum last_error;
};

gl_device *gl_device_create(logger log);
void gl_device_destroy(gl_device *self);

/* Sets the state that every pass begins with: no blending, scissor, depth, stencil or culling. */
void gl_device_reset(const gl_device *self);

/* Sends the frame on its way, and waits only if the GPU is two frames behind. Copies are kept of the pictures in these
 * two lists, which may have nulls, and of no others. */
typedef struct picture_span {
    const picture *const *items;
    size_t count;
} picture_span;

void gl_device_end_frame(gl_device *self, picture_span textures, picture_span results);

/* Returns when the GPU has passed a fence that has been flushed. Accepts null. */
void gl_wait_for(GLsync fence);
