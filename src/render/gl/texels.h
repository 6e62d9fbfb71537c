/* Reading the texels of a picture of any format in a shader. */
#pragma once

#include "gl/image.h"
#include "plan/plan.h"

/* What is done to a stored texel, to bring its alpha to the form that is wanted. */
typedef enum gl_alpha_step {
    STEP_DIVIDE_TWICE,
    STEP_DIVIDE,
    STEP_NONE,
    STEP_MULTIPLY,
    STEP_OPAQUE,
    STEP_DIVIDE_AND_OPAQUE,
} gl_alpha_step;

/* Textures, which it borrows, and how to read them. */
typedef struct gl_texels {
    const picture *form; /* for its format and size */
    gl_image *planes[3]; /* as gl_upload() gives them */
    gl_alpha_step step;
} gl_texels;

/* The step that makes a picture, read by `alpha`, straight or premultiplied. */
gl_alpha_step gl_alpha_step_for(const picture *from, alpha_mode alpha, bool straight);
bool gl_alpha_step_is_opaque(gl_alpha_step step);
/* Whether texel_near() may be used. */
bool gl_texels_can_filter(const gl_texels *self);

/* Fills some pieces of a shader, which define these. Places count in texels, and whole numbers are their centres.
 *
 *     vec4 texel_at(ivec2 place)    which must be inside the picture
 *     vec4 texel_near(vec2 place)   bilinear, and clamped at its edge */
enum { GL_TEXEL_PIECES = 4 };
void gl_texels_pieces(const gl_texels *self, const char *pieces[GL_TEXEL_PIECES]);
/* Sets their uniforms, using texture units 0 to 2. */
void gl_texels_bind(const gl_texels *self, GLuint program);
