/* The `gl` back end's vocabulary: a function for each kind of pass. mix.c is a short example.
 *
 * A function runs with the context current and the state of gl_device_reset(), and need restore none of that. It first
 * asks for its inputs, then targets `out`, then draws. It keeps to OpenGL 4.1 core. */
#pragma once

#include "gl/device.h"
#include "recipe.h"

typedef struct gl_pass {
    gl_device *gl; /* has the `log`, and says whether the plan is `linear`; if not, clamp what you write to 0..1 */
    const recipe *what;
    /* RGBA16F, of the pass's size. Write premultiplied colour, or set its `straight`. Set its `base.opaque` if you know
     * that every alpha is 1. */
    gl_image *out;
    /* A shared block of the function's own, or null, that is kept for as long as plans have this pass. It is released
     * with the context current, so its `finish` may delete GL objects. */
    void **kept;
} gl_pass;

/* Sets every pixel of `out`. */
typedef void gl_pass_function(const gl_pass *job);

/* Null for a kind that only `cpu` can draw. */
gl_pass_function *gl_pass_function_for(pass_kind kind);

/* A picture of any format, such as what->inputs.items[i], read by `alpha`, as one RGBA texture of premultiplied colour.
 * Null gives one transparent texel. Use only its `texture`, its size and its `base.opaque`. It is uploaded and
 * converted only once, and lasts until the frame ends. This may change the target, the program and texture units 0 to
 * 2, and needs the state of gl_device_reset(). */
const gl_image *gl_input(const gl_pass *job, const picture *from, alpha_mode alpha);
/* Likewise, of straight colour. */
const gl_image *gl_input_straight(const gl_pass *job, const picture *from, alpha_mode alpha);

/* For a pass that cannot be drawn: stretches its first input over `out`, which is transparent if there is none. */
void gl_pass_through(const gl_pass *job);

void gl_composite(const gl_pass *job);
void gl_mix(const gl_pass *job);
void gl_project(const gl_pass *job);
/* Its `out` is R32F. */
void gl_depth(const gl_pass *job);
void gl_shader_pass(const gl_pass *job);
void gl_warp(const gl_pass *job);
void gl_lut(const gl_pass *job);
