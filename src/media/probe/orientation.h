/* The two ways in which files say which way is up. */
#pragma once

#include <stddef.h>

#include "plan/asset.h"

/* From a QuickTime display matrix, to the nearest quarter turn. */
asset_orientation orientation_from_matrix(const int32_t matrix[9]);
/* From the Exif tag in a whole JPEG, TIFF, PNG or WebP file. Without one it is upright. */
asset_orientation orientation_from_image(const uint8_t *bytes, size_t size);
