/* For formats that have no alpha. */
#pragma once

#include "plan/picture.h"

/* A reference to an RGBA8 picture over black: itself if it is opaque, and otherwise one from `pool`. */
const picture *flatten_over_black(const picture *from, picture_pool *pool);
