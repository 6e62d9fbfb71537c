/* Turns one asset's packets into pictures, a step at a time. One thread uses a decoder at once. */
#pragma once

#include "base/status.h"
#include "read/index.h"
#include "video/store.h"

typedef struct decoder decoder;

/* It touches no file until its first step. `source` and `memory` must outlive it. */
decoder *decoder_create(const asset *source, store *memory, int threads);
void decoder_destroy(decoder *self); /* accepts null */

typedef struct decoded {
    int64_t frame;          /* NO_FRAME if the step only came nearer */
    const picture *picture; /* a reference; null if the frame cannot be decoded, and the status says why */
    bool damaged;           /* the picture has been patched up */
} decoded;

/* Does about one frame's work towards `wanted`, seeking if that is behind or far ahead. Repeated steps always end by
 * giving that frame or its failure. Frames from `first_useful` that turn up on the way are given too. */
decoded decoder_step(decoder *self, int64_t wanted, int64_t first_useful, scrim_status *status);

/* An FFmpeg decoder for an index, not yet opened. */
AVCodecContext *decoder_context_create(const media_index *index);
