/* What every user of FFmpeg's libraries here needs. */
#pragma once

#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libswscale/swscale.h>

#include "base/status.h"

/* Fills a status with "WHAT: " and the text of an FFmpeg error code. */
void libav_set_status(scrim_status *status, int error, const char *what);
#define libav_fail(...) (libav_set_status(__VA_ARGS__), false)

/* Passes on something that FFmpeg has just allocated. As elsewhere, running out of memory ends the process. */
__attribute__((returns_nonnull)) void *libav_must(void *allocated);

/* Leaves a muxer or a demuxer unable to open any file or address by itself. */
void libav_confine(AVFormatContext *format);

/* Converts frames like `from` to frames like `to`, of the same size, heeding the range of each. Between RGB and YUV the
 * matrix is BT.709, and new chroma lies on the even columns. Null if the formats are not supported. */
struct SwsContext *libav_scaler_create(const AVFrame *from, const AVFrame *to, int threads);
