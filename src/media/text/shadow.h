/* A text's shadow. Both do nothing for a style that has none. */
#pragma once

#include "plan/lettering.h"

/* Grows the left, top, right and bottom of the ink to take in its shadow. */
void shadow_widen(const lettering *style, double bounds[4]);
/* Puts the shadow under a premultiplied picture of the widened size. */
void shadow_cast(const lettering *style, picture *image);
