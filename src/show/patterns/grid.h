/* The line-up pattern. Its generator draws the lines, and its label is a text over them. */
#pragma once

#include "plan/lettering.h"

typedef struct grid {
    int32_t cell[2];
    float color[4], accent[4], background[4];
    bool label;
} grid;

/* How that label is written on a screen's part of the canvas. */
lettering grid_label(const grid *given, const char *label, const int area[2]);
