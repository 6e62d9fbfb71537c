/* From the GLSL of ISF files, which is mostly 1.20 or ES 1.00, to 4.10.
 *
 * The program draws a strip of four vertices with no attributes. Beside ISF's uniforms it has `isf_upsideDown`: 0 to
 * draw as ISF does, or 1 to draw with y down and premultiplied alpha, as the plan does. */
#pragma once

#include "plan/shader.h"

typedef enum glsl_stage { GLSL_VERTEX, GLSL_FRAGMENT } glsl_stage;

/* Sets that stage's `glsl`, and `timed` and `leaves_gaps` if they apply. The uniforms and images must be known. Null is
 * a stage that does only the usual. Returns whether the text has a main function. */
bool glsl_translate(shader *self, glsl_stage stage, const char *text);

/* Whether a header may give this name to an input, an image or a buffer. */
bool glsl_name_is_usable(const char *name);
/* What the translated program calls it. The text belongs to `owner`. */
const char *glsl_name(shader *owner, const char *name);
