#include "look/letters.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { GRID_WIDTH = 4, GRID_HEIGHT = 6, GAP = 2 };

/* Each pair of digits is an x and a y on the grid, and a space lifts the pen. */
static const char *const shapes[128] = {
    ['0'] = "103041453616050110",
    ['1'] = "112026 1636",
    ['2'] = "01103041420646",
    ['3'] = "01103041423323 334445361605",
    ['4'] = "200444 3236",
    ['5'] = "4000023243453606",
    ['6'] = "30100105163645433202",
    ['7'] = "00404116",
    ['8'] = "13020110304142331304051636454433",
    ['9'] = "16364541301001031444",
    ['A'] = "060110304146 0444",
    ['B'] = "06003041423344453606 0333",
    ['C'] = "4130100105163645",
    ['D'] = "00304145360600",
    ['E'] = "40000646 0333",
    ['G'] = "41301001051636454323",
    ['I'] = "1030 2026 1636",
    ['L'] = "000646",
    ['M'] = "0600234046",
    ['O'] = "103041453616050110",
    ['P'] = "06003041423303",
    ['R'] = "06003041423303 2346",
    ['S'] = "413010010213334445361605",
    ['T'] = "0040 2026",
    ['V'] = "002640",
    ['Y'] = "002340 2326",
};

float letters_width(const char *text)
{
    return ((float)strlen(text) * (GRID_WIDTH + GAP) - GAP) / GRID_HEIGHT;
}

static spot grid_spot(const char *digits)
{
    return (spot){(float)(digits[0] - '0'), (float)(digits[1] - '0')};
}

static void paint_letter(const pen *grid, const char *shape, ink color)
{
    for (; shape && shape[2]; shape += shape[2] == ' ' ? 3 : 2)
        if (shape[2] != ' ')
            paint_stroke(grid, grid_spot(shape), grid_spot(shape + 2), 0.5F, 0.5F, color);
}

void letters_paint(const pen *with, const char *text, spot middle, float height, ink color)
{
    spot corner = {middle.x - letters_width(text) * height / 2, middle.y - height / 2};
    for (; *text; text++) {
        pen grid = pen_within(with, corner, height / GRID_HEIGHT, 0);
        paint_letter(&grid, shapes[*text & 127], color);
        corner.x += height * (GRID_WIDTH + GAP) / GRID_HEIGHT;
    }
}

void letters_paint_number(const pen *with, int64_t number, spot middle, float height, ink color)
{
    char text[24];
    snprintf(text, sizeof text, "%" PRId64, number);
    letters_paint(with, text, middle, height, color);
}
