/* Text to be drawn, as plain data: a show orders it, and whoever has the fonts draws it. */
#pragma once

#include "base/status.h"
#include "plan/plan.h"

enum { LETTERING_MOST_BYTES = 32768 };

typedef enum lettering_align { ALIGN_CENTER, ALIGN_LEFT, ALIGN_RIGHT } lettering_align;
typedef enum lettering_valign { VALIGN_MIDDLE, VALIGN_TOP, VALIGN_BOTTOM } lettering_valign;

/* Lengths are in pixels, and colours have straight alpha. From `size` to `wrap` there is no padding. */
typedef struct lettering {
    const char *text, *font;
    float size, color[4];
    lettering_align align;
    lettering_valign valign;
    float box[2]; /* as a share of the canvas, about its centre */
    float line_spacing;
    float outline, outline_color[4];
    float shadow_color[4], shadow_offset[2], shadow_blur;
    bool bold, italic, wrap;
} lettering;

/* A text that will be shown `due_seconds` from now; 0 means that it is showing. It borrows its strings. */
typedef struct lettering_need {
    lettering style;
    int canvas[2];
    double due_seconds;
    const char *name;  /* of its layer, for messages */
    uint64_t owner[2]; /* the same from frame to frame while a layer's text changes */
} lettering_need;

/* The inked part of a text: premultiplied RGBA8, whose top left corner lies at (x, y) of the canvas, or beyond it. */
typedef struct lettering_ink {
    const picture *pixels; /* null if there is none */
    int x, y;
} lettering_ink;

/* Whether its text is short enough to be drawn. */
bool lettering_fits(const lettering *style, scrim_status *status);
/* Whether the two come to the same ink. */
bool lettering_same(const lettering_need *a, const lettering_need *b);
/* Turns a draw whose `to_source` leads to the pixels of the text's canvas into a draw of its ink, which it has. */
void lettering_place(const lettering_ink *ink, plan_draw *draw);
