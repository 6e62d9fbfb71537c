/* From a text to lines of glyphs in their places on its canvas. */
#pragma once

#include "media/fonts.h"
#include "plan/lettering.h"

/* After base, because GLib replaces MIN, MAX and CLAMP with its own. */
#include <pango/pangocairo.h>

typedef struct text_line {
    PangoLayoutLine *glyphs;
    double x, baseline;
} text_line;

typedef struct text_page {
    PangoLayout *layout;
    ARRAY(text_line) lines; /* those with ink */
    double ink[4];          /* left, top, right and bottom, if there are lines */
} text_page;

/* One thread uses a context. It reads the disk whenever it needs a font. Release it with g_object_unref(). */
PangoContext *typeset_context_create(const font_set *set);

/* Finish the page unless it fails, which it does if there is too much text. */
bool typeset(PangoContext *fonts, const lettering_need *need, text_page *page, scrim_status *status);
void text_page_finish(text_page *page);
