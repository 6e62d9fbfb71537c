#include "media/still.h"

#include <libavutil/imgutils.h>

#include "base/shared.h"
#include "libav.h"
#include "read/image.h"

static bool read_packet(const char *path, AVPacket *packet, scrim_status *status)
{
    input *file = input_open(path, status);
    if (!file)
        return false;
    const AVCodec *codec = image_codec(file, path);
    const bool good = codec && codec->id == AV_CODEC_ID_PNG
                          ? image_read(file, packet, status)
                          : status_fail(status, "it is not a PNG file; a `clip` shows other kinds");
    input_close(file);
    return good;
}

static bool decode(const AVPacket *packet, AVFrame *frame, scrim_status *status)
{
    AVCodecContext *decoder = libav_must(avcodec_alloc_context3(avcodec_find_decoder(AV_CODEC_ID_PNG)));
    int error = avcodec_open2(decoder, NULL, NULL);
    error = error < 0 ? error : avcodec_send_packet(decoder, packet);
    error = error < 0 ? error : avcodec_receive_frame(decoder, frame);
    avcodec_free_context(&decoder);
    if (error < 0)
        return libav_fail(status, error, "it cannot be decoded");
    return (frame->width <= PICTURE_MAX_SIDE && frame->height <= PICTURE_MAX_SIDE) ||
           status_fail(status, "it is larger than the limit of %d pixels a side", PICTURE_MAX_SIDE);
}

static const picture *convert(const AVFrame *frame, scrim_status *status)
{
    const int width = frame->width, height = frame->height;
    struct SwsContext *scaler =
        sws_getContext(width, height, frame->format, width, height, AV_PIX_FMT_RGBA,
                       SWS_BILINEAR | SWS_ACCURATE_RND | SWS_FULL_CHR_H_INT | SWS_FULL_CHR_H_INP, NULL, NULL, NULL);
    /* swscale may write past the end of a row, so it is given a frame with room for that. */
    AVFrame *room = libav_must(av_frame_alloc());
    room->format = AV_PIX_FMT_RGBA;
    room->width = width;
    room->height = height;
    const bool good = scaler && av_frame_get_buffer(room, 0) >= 0 &&
                      sws_scale(scaler, (const uint8_t *const *)frame->data, frame->linesize, 0, height, room->data,
                                room->linesize) >= 0;
    picture *made = picture_create(PICTURE_RGBA8, width, height);
    if (good)
        av_image_copy_plane(made->planes[0], (int)made->strides[0], room->data[0], room->linesize[0], width * 4,
                            height);
    av_frame_free(&room);
    sws_freeContext(scaler);
    if (good) {
        picture_find_opacity(made);
        return made;
    }
    shared_release(made);
    status_set(status, "its pixels cannot be converted");
    return NULL;
}

const picture *still_read_png(const char *path, scrim_status *status)
{
    AVPacket *packet = libav_must(av_packet_alloc());
    AVFrame *frame = libav_must(av_frame_alloc());
    const picture *read =
        read_packet(path, packet, status) && decode(packet, frame, status) ? convert(frame, status) : NULL;
    av_frame_free(&frame);
    av_packet_free(&packet);
    return read;
}
