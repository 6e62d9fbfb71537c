/* What an `input` layer shows. */
#pragma once

#include "picture/placement.h"

/* Null if the layer is not an input, or has no signal. The picture lasts until the next tick. */
const picture *input_picture(const input_supply *inputs, const scrim_world *run, const scene_layer *shown,
                             picture_shape *shape);
