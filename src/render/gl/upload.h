/* Sending pictures to the GPU as they were decoded. */
#pragma once

#include "gl/image.h"

/* Buffers that are filled in turn, and that the GPU empties in its own time. Its zero value is empty. */
typedef struct gl_uploader {
    GLuint buffers[8];
    size_t next;
    int64_t count; /* of pictures */
} gl_uploader;

/* Gives references to new images. RGBA8 is one. Blocks are one of integers, with a texel for each block. YUV is luma,
 * then Cb and Cr together, then alpha unless it is opaque. The rest are null. */
void gl_upload(gl_device *gl, const picture *from, gl_image *planes[3]);
void gl_uploader_finish(gl_uploader *self);
