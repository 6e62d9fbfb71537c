/* The game's lettering: digits and the capitals that its words need, as strokes. */
#pragma once

#include "look/paint.h"

/* In heights of a letter. */
float letters_width(const char *text);
/* Centred on `middle`. */
void letters_paint(const pen *with, const char *text, spot middle, float height, ink color);
void letters_paint_number(const pen *with, int64_t number, spot middle, float height, ink color);
