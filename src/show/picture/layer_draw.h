#pragma once

#include "routing/canvas.h"

/* Appends a layer's draw, as a screen sees its canvas, to the plan, unless nothing of it could be seen. */
void layer_add_draw(composition *self, const scrim_world *run, rational fps, const scene_layer *shown,
                    const canvas_view *canvas);
