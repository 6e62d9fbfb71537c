/* Layers whose routing throws its canvas from a camera. */
#pragma once

#include "show/wear.h"

/* If `to` is such a routing, returns true, having placed the layer on the screen's own picture if it lands there. */
bool thrown_place(composition *self, const scrim_world *run, const scene *now, const scene_layer *shown,
                  scrim_entity to, scrim_entity screen_entity, const int size[2]);

/* The thrown routing that a layer is routed to, if that lists the screen. Otherwise the screen, if the layer is on
 * it, and otherwise zero. */
scrim_entity thrown_canvas_of(composition *self, const scrim_world *run, const scene_layer *shown,
                              scrim_entity screen_entity);

/* The coat of those of a range of the scene's layers that are on a canvas, over a background. With SIZE_MAX for both
 * it is all of them, with their dissolves and panic. Whoever asks for the same shares its passes. */
coat thrown_paint(composition *self, const scrim_world *run, const scene *now, scrim_entity canvas, size_t first_layer,
                  size_t layer_count, const float background[4]);
