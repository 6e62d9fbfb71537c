/* The blend modes: by the GPU's own blending where that is exact, and otherwise in a shader that reads a copy of the
 * backdrop. */
#pragma once

#include "gl/image.h"
#include "plan/plan.h"

typedef struct gl_blending {
    blend_mode mode;
    bool onto_opaque;
    bool replaces; /* the source is opaque and its weight is 1 */
    bool glows;    /* the source's colour may exceed its alpha */
    bool linear;
} gl_blending;

/* If so, the shader has `uniform sampler2D backdrop`, of the target's size. */
bool gl_blending_reads_backdrop(const gl_blending *self);

/* Fills some pieces of a shader, which define `vec4 blended(vec4 premultiplied_source, float weight)`. */
enum { GL_BLENDING_PIECES = 4 };
void gl_blending_pieces(const gl_blending *self, const char *pieces[GL_BLENDING_PIECES]);
/* Turns GL_BLEND on if it is needed, and sets its factors. */
void gl_blending_apply(const gl_blending *self);
