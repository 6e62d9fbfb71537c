/* From lines of glyphs to pixels. */
#pragma once

#include "text/typeset.h"

/* The ink's pixels are a new reference. It fails if they would be too many. */
bool ink_draw(const text_page *page, const lettering *style, lettering_ink *ink, scrim_status *status);
