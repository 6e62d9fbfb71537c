/* Who plays while nobody steers. */
#pragma once

#include "rules/game.h"

/* An open way out of the moth's cell: to the best thing that it can reach before a ghost does, or else away. */
heading pilot_choose(const game *self, const muncher *settings);
