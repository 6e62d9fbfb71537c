/* Executes frame plans. One thread at a time may use a renderer, and renderers share nothing. */
#pragma once

#include "base/log.h"
#include "base/thread.h"
#include "plan/plan.h"
#include "render/gl_context.h"

typedef struct renderer renderer;

/* What the chosen one cannot draw, the other does. If there is no OpenGL at all, the log is told once, and a pass that
 * needs it gives its first input, or nothing. */
typedef enum render_backend {
    BACKEND_CPU,
    BACKEND_GL,
    BACKEND_AUTO, /* gl on a real GPU, and otherwise cpu */
} render_backend;

/* Reads "cpu", "gl" or "auto". False for any other name. */
bool render_backend_named(const char *name, render_backend *backend);

typedef struct renderer_desc {
    int threads;              /* of `cpu`. 0: one for each core */
    thread_priority priority; /* of the threads that help the caller */
    bool portable;            /* use no special instructions; the bytes are the same */
    render_backend backend;
    gl_context context; /* which must outlive the renderer; with none, it makes its own when it needs one */
    logger log;
} renderer_desc;

renderer *renderer_create(const renderer_desc *desc);
void renderer_destroy(renderer *self);

/* For people, such as "cpu (AVX2, 2 threads)". */
const char *renderer_name(const renderer *self);

/* Begins to load OpenGL in the background, for a plan that will need it. */
void renderer_prepare_gl(renderer *self);

/* On a GPU, compiles the usual shaders now, so that none stalls the show at its first use. It counts as a draw. */
void renderer_rehearse(renderer *self);

/* Draws every pass. On `cpu` the result is the same at any thread count. */
void renderer_draw(renderer *self, const frame_plan *plan);
/* Likewise, but false if the plan needs OpenGL and that was still loading at the deadline. It is then drawn without. */
bool renderer_draw_by(renderer *self, const frame_plan *plan, int64_t deadline_ns);

/* What a pass of the last plan made: RGBA8 with straight alpha and packed rows. It lasts until the next draw, or for as
 * long as it is retained, on any thread. A pass that did not change gives the same picture as before. */
const picture *renderer_result(const renderer *self, uint32_t pass);
/* Likewise, except that on `gl` it is not read back, and may be a PICTURE_TEXTURE. */
const picture *renderer_result_in_place(const renderer *self, uint32_t pass);
/* Likewise, but null if it is on the GPU. Any renderer can take it as a texture in place of drawing the pass. */
const picture *renderer_result_in_memory(const renderer *self, uint32_t pass);
