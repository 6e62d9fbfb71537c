/* A game with the component's own defaults. */
#pragma once

#include "kit.h"

#include "rules/game.h"

muncher default_settings(void);
/* A person's game, at the moment when play begins. */
void begin_play(game *self, const muncher *settings, uint64_t seed);
void play_beats(game *self, const muncher *settings, int beats);
void tap(game *self, const muncher *settings, heading way);
