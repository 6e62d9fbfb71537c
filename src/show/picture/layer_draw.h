/* A layer on a screen. Layers are placed from the top down, so that what is hidden costs nothing, and drawn after. */
#pragma once

#include "picture/cover.h"
#include "picture/layer_work.h"

/* Unless nothing of the layer could be seen, adds the passes that it needs, and appends it to the composition's placed
 * layers and, if it is opaque, to `covers`. */
void layer_place(composition *self, const scrim_world *run, rational fps, const scene_layer *shown,
                 const canvas_view *canvas, cover_list *covers);
/* Appends its draws to the plan. */
void layer_add_draws(composition *self, const scrim_world *run, const placed_layer *placed);

/* Adds a texture that will be a frame of a file, and returns its index. */
uint32_t composition_order_frame(composition *self, const asset *file, int64_t frame);
