/* Pictures as textures. Each copy is made once, and kept for as long as plans have its picture. What is returned here
 * lasts until the frame ends. Making a copy changes the target, the program and texture units 0 to 2, and needs the
 * state of gl_device_reset(). */
#pragma once

#include "gl/texels.h"

typedef struct gl_copy {
    const picture *original; /* holds a reference */
    enum { COPY_UPLOADED, COPY_UNPACKED, COPY_SHRUNK } kind;
    gl_alpha_step step;
    bool linear;
    double shrink[2];

    gl_image *planes[3]; /* each holds a reference */
    bool used, fresh;    /* in this frame */
    bool stale;
} gl_copy;

typedef ARRAY(gl_copy) gl_copy_cache;

/* As it is stored. */
gl_texels gl_source_stored(gl_device *gl, const picture *from, gl_alpha_step step);
/* As one RGBA texture that has had the step. */
gl_image *gl_source_unpacked(gl_device *gl, const picture *from, gl_alpha_step step);
/* Likewise, and prefiltered by the `shrink` of a texel_map to its size. */
gl_image *gl_source_shrunk(gl_device *gl, const picture *from, gl_alpha_step step, const double shrink[2],
                           const int size[2]);

/* Once a frame: drops the stale copies, and prefiltered ones whose scale has moved on. */
void gl_copy_cache_sweep(gl_copy_cache *cache);
void gl_copy_cache_finish(gl_copy_cache *cache);
