#pragma once

#include "show/compose.h"

/* Appends a layer's draw on a canvas of that size to the plan, unless nothing of it could be seen. */
void layer_add_draw(composition *self, const scrim_world *run, rational fps, const scene_layer *shown,
                    const int canvas[2]);
