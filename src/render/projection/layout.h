/* All of a PASS_PROJECT but the pixels of its pictures. While that stays the same, nothing has moved. */
#pragma once

#include "recipe.h"

/* Its zero value is empty. */
typedef struct projection_layout {
    recipe rest; /* with no pictures */
    ARRAY(int) sizes;
} projection_layout;

/* Returns whether it had to change. */
bool projection_layout_update(projection_layout *self, const recipe *what);
void projection_layout_finish(projection_layout *self);
