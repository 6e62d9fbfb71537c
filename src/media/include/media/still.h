/* Single RGBA8 pictures. Any thread may use these. */
#pragma once

#include "base/status.h"
#include "base/text.h"
#include "plan/picture.h"

/* A reference, or null with a message that does not name the file. */
const picture *still_read_png(const char *path, scrim_status *status);

/* Appends a JPEG of the picture over black. `quality` is from 1 to 100. */
bool still_write_jpeg(const picture *from, int quality, text_buffer *jpeg, scrim_status *status);
