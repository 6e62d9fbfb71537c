#pragma once

#include "color/ocio.h"
#include "media/color.h"

struct color_config {
    ocio_config *parsed;
};

/* The text of the config that a show has if it names none. */
extern const char color_built_in_config[];
