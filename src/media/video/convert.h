/* From FFmpeg's frames to pictures, without a copy wherever a picture can describe the frame as it is. */
#pragma once

#include "libav.h"
#include "plan/picture.h"

/* Its zero value is ready. */
typedef struct converter {
    struct SwsContext *scaler;
    AVBufferPool *buffers;
    int format, width, height, range; /* of the frames that those two serve */
} converter;

/* Returns a reference, or null. `stream` supplies the colour tags that the frame lacks. */
const picture *converter_run(converter *self, const AVFrame *frame, const AVCodecParameters *stream,
                             scrim_status *status);
void converter_finish(converter *self);

bool convert_check_size(int width, int height, scrim_status *status);
bool convert_may_have_alpha(enum AVPixelFormat format);
/* About how much memory the picture of such a frame takes. */
size_t convert_picture_bytes(enum AVPixelFormat format, int width, int height);
