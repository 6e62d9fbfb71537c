#include "plan/lettering.h"

#include <string.h>

#include "base/text.h"

bool lettering_fits(const lettering *style, scrim_status *status)
{
    size_t bytes = strlen(style->text);
    return bytes <= LETTERING_MOST_BYTES ||
           status_fail(status, "the text has %zu bytes, and the most is %d", bytes, LETTERING_MOST_BYTES);
}

bool lettering_same(const lettering_need *a, const lettering_need *b)
{
    const size_t first = offsetof(lettering, size), end = offsetof(lettering, wrap) + sizeof a->style.wrap;
    return a->canvas[0] == b->canvas[0] && a->canvas[1] == b->canvas[1] &&
           memcmp((const char *)&a->style + first, (const char *)&b->style + first, end - first) == 0 &&
           text_equal(a->style.text, b->style.text) && text_equal(a->style.font, b->style.font);
}

void lettering_place(const lettering_ink *ink, plan_draw *draw)
{
    double across = 1.0 / ink->pixels->width, down = 1.0 / ink->pixels->height;
    draw->to_source =
        affine_then(draw->to_source, (affine){.xx = across, .x0 = -ink->x * across, .yy = down, .y0 = -ink->y * down});
}
