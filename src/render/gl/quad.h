/* The shape of a draw: the triangles that reach its pixels, and how much of each pixel it covers. */
#pragma once

#include "gl/image.h"
#include "outline.h"

typedef struct gl_quad {
    outline shape;
    rect box;   /* the pixels that are touched */
    bool whole; /* every one of them is covered whole */
} gl_quad;

/* False if the draw covers nothing of `canvas`. */
bool gl_quad_make(gl_quad *made, const plan_draw *draw, rect canvas);

extern const char gl_quad_vertex[];
/* A piece of a shader that defines `float coverage(vec2 pixel)`, where (0, 0) is the first pixel of `box`. */
const char *gl_quad_piece(const gl_quad *self);
/* Sets their uniforms, and draws. */
void gl_quad_draw(const gl_quad *self, GLuint program, const picture *target);
