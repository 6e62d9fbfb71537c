#include "color/peaks.h"

#include <libavutil/mastering_display_metadata.h>

#include "base/memory.h"
#include "libav.h"
#include "read/reader.h"
#include "video/decoder.h"

enum { MOST_PACKETS = 8 };

static void note(signal_tags *tags, const AVContentLightMetadata *content, const AVMasteringDisplayMetadata *display)
{
    if (content && content->MaxCLL)
        tags->content_nits = content->MaxCLL;
    if (display && display->has_luminance && display->max_luminance.den)
        tags->mastering_nits = av_q2d(display->max_luminance);
}

static const void *frame_data(const AVFrame *frame, enum AVFrameSideDataType type)
{
    const AVFrameSideData *found = av_frame_get_side_data(frame, type);
    return found ? found->data : NULL;
}

/* Ending the stream makes a decoder give up the pictures that it would hold back to reorder. */
static bool decode_one(const asset *source, AVCodecContext *context, AVFrame *frame)
{
    reader packets = {.source = source};
    AVPacket *packet = libav_must(av_packet_alloc());
    const int32_t first = source->index->keys->packet, end = MIN(first + MOST_PACKETS, source->index->packet_count);
    bool got = false;
    for (int32_t number = first; number < end && !got && reader_read(&packets, number, packet, NULL); number++) {
        packet->flags &= ~AV_PKT_FLAG_DISCARD;
        avcodec_send_packet(context, packet);
        avcodec_send_packet(context, NULL);
        got = avcodec_receive_frame(context, frame) >= 0;
        avcodec_flush_buffers(context);
    }
    av_packet_free(&packet);
    reader_finish(&packets);
    return got;
}

void peaks_find(const asset *source, const AVStream *stream, signal_tags *tags)
{
    AVCodecContext *context = decoder_context_create(source->index);
    AVFrame *frame = libav_must(av_frame_alloc());
    if (avcodec_open2(context, NULL, NULL) >= 0 && decode_one(source, context, frame))
        note(tags, frame_data(frame, AV_FRAME_DATA_CONTENT_LIGHT_LEVEL),
             frame_data(frame, AV_FRAME_DATA_MASTERING_DISPLAY_METADATA));
    av_frame_free(&frame);
    avcodec_free_context(&context);
    if (stream)
        note(tags, (const void *)av_stream_get_side_data(stream, AV_PKT_DATA_CONTENT_LIGHT_LEVEL, NULL),
             (const void *)av_stream_get_side_data(stream, AV_PKT_DATA_MASTERING_DISPLAY_METADATA, NULL));
}
