/* The passes of each kind of view. Each returns the one that makes its picture, which has `size`. */
#pragma once

#include "show/compose.h"
#include "show/output.h"

uint32_t compose_screen(composition *self, const scrim_world *run, const scene *now, scrim_entity view,
                        const int size[2]);
/* Likewise on the canvas of a screen or of a thrown routing, with passes whose keys are parts of `key`. */
uint32_t compose_canvas(composition *self, const scrim_world *run, const scene *now, scrim_entity canvas,
                        const int size[2], uint64_t key, const float background[4]);
uint32_t compose_projector(composition *self, const scrim_world *run, const scene *now, scrim_entity view,
                           const int size[2]);
uint32_t compose_output(composition *self, const scrim_world *run, const scene *now, scrim_entity view,
                        const int size[2]);
