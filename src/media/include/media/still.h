/* Single RGBA8 pictures. Any thread may use these. */
#pragma once

#include "base/status.h"
#include "base/text.h"
#include "plan/picture.h"

/* A reference, or null with a message that does not name the file. */
const picture *still_read_png(const char *path, scrim_status *status);

/* Appends a JPEG of the picture over black. `quality` is from 1 to 100. */
bool still_write_jpeg(const picture *from, int quality, text_buffer *jpeg, scrim_status *status);

/* Keeps what it can from one picture to the next. Its zero value is ready. */
typedef struct still_resizer {
    struct SwsContext *scaler;
    struct AVFrame *room;
    picture_pool pool;
} still_resizer;

/* A reference to the picture stretched to `size`, or null if the two sizes are too far apart. */
const picture *still_resize(still_resizer *self, const picture *from, const int size[2], scrim_status *status);
void still_resizer_finish(still_resizer *self);
