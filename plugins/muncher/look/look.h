/* Drawing a game. It changes nothing, and keeps nothing from one picture to the next. */
#pragma once

#include <scrim/generator.h>

#include "rules/game.h"

/* The largest maze needs this many pixels each way. */
enum { LOOK_LEAST_SIDE = 128 };

/* Sets every pixel. */
void look_draw(const game *shown, const muncher *settings, const scrim_image *image);
