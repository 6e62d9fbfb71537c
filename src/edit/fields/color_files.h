/* The show's OpenColorIO config, what is baked from it, and .cube files. Each of the first four follows from the one
 * before, or from the palette. */
#pragma once

#include "files/file_field.h"

extern const file_field color_config_field, color_palette_field, color_input_field, color_display_field;
extern const file_field color_calibration_field, color_effect_field;
