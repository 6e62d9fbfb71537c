/* The passes of each kind of view. Each returns the one that makes its picture, which has `size`. */
#pragma once

#include "show/compose.h"
#include "show/output.h"

uint32_t compose_screen(composition *self, const scrim_world *run, const scene *now, scrim_entity view,
                        const int size[2]);
uint32_t compose_output(composition *self, const scrim_world *run, const scene *now, scrim_entity view,
                        const int size[2]);
