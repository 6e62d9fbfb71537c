/* The ghosts' habits. */
#pragma once

#include "rules/game.h"

/* Puts it in the nest, to come out after so many beats. */
void ghost_nest(game *self, ghost_name name, int beats);
void ghost_move(game *self, const muncher *settings, ghost_name name);
/* Those that are out turn and flee, for as long as the lamp burns. */
void ghosts_frighten(game *self);
/* The cell that it makes for when it hunts. */
int ghost_quarry(const game *self, ghost_name name);
