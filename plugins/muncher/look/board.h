/* What the parts of the picture share. */
#pragma once

#include <math.h>

#include "look/paint.h"
#include "rules/game.h"

typedef struct board {
    const game *shown;
    const muncher *settings;
    const scrim_image *image;
    int cell;      /* in pixels */
    int left, top; /* of the maze with half a cell around it, in pixels */
    pen cells;     /* counts in cells, from the middle of the first */
    pen panel;     /* counts in heights of the score's strip, from its middle */
    ink ground, text;
} board;

enum { PANEL_WIDTH = 16 };

/* Swings from -1 to 1, so many times a second. */
static inline float board_wave(const board *self, double hertz, float shift)
{
    return sinf((float)(fmod((double)self->shown->beats * hertz / BEATS_A_SECOND, 1) * 2 * M_PI) + shift);
}

/* From 0 to 1 over the pause that the game is in. */
static inline float board_pause(const board *self)
{
    return paint_unit((float)game_phase_beats(self->shown) / PAUSE_BEATS);
}

/* How brightly a lamp is burning. It wavers before it goes out, too slowly to strobe. */
static inline float board_power(const board *self)
{
    float left = (float)self->shown->power_beats / BEATS_A_SECOND;
    return left > 2 ? 1 : paint_unit(left * 4) * (0.65F + 0.35F * cosf(left * 4 * (float)M_PI));
}

/* Sets every pixel of the image. */
void board_paint_walls(const board *self);
void board_paint_figures(const board *self);
void board_paint_panel(const board *self);
/* Facing along x, about a unit across, with its wings `spread` from 0 to 1. */
void board_paint_moth(const board *self, const pen *with, float spread);
