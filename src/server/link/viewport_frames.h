/* Turns the pictures of a view into a viewport's messages. */
#pragma once

#include "base/text.h"
#include "link/blobs.h"
#include "render/renderer.h"

/* Its zero value is ready. */
typedef struct viewport_frames {
    renderer *stretcher; /* once one has been needed */
    frame_plan plan;
    text_buffer jpeg;
    blob_pool blocks;
    int64_t serial;
} viewport_frames;

/* Stretches the picture to `size`, and packs it in the format and the order of rows of `asked`. */
bool viewport_frames_make(viewport_frames *self, const picture *shown, const int size[2], uint64_t number,
                          const blob_head *asked, link_message *made, scrim_status *status);
void viewport_frames_finish(viewport_frames *self); /* it may be used again */
