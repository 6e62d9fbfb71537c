/* Memory for one asset's pictures. All its decoders share it, so that the one which takes over at a loop point reuses
 * what the last one had. Any thread may use it. */
#pragma once

#include "base/thread.h"
#include "libav.h"
#include "plan/picture.h"

typedef struct store {
    monitor guard;
    picture_pool blocks;
    AVBufferPool *frames;
    size_t frame_size;
} store;

void store_init(store *self);
/* What has been taken stays valid. */
void store_finish(store *self);

picture *store_take_blocks(store *self, picture_format format, int width, int height);
/* Has a decoder that is not yet open take its frames from here. */
void store_supply(store *self, AVCodecContext *context);
