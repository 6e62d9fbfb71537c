#include "media/still.h"

#include <libavutil/imgutils.h>

#include "base/shared.h"
#include "read/image.h"
#include "video/convert.h"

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
    return error >= 0 || libav_fail(status, error, "it cannot be decoded");
}

/* Gives the pixels that a clip of the same file has, with the rows packed. */
static const picture *convert(const AVFrame *frame, scrim_status *status)
{
    converter pictures = {0};
    const picture *padded = converter_run(&pictures, frame, &(AVCodecParameters){0}, status);
    converter_finish(&pictures);
    if (!padded)
        return NULL;
    picture *made = picture_create(PICTURE_RGBA8, padded->width, padded->height);
    av_image_copy_plane(made->planes[0], (int)made->strides[0], padded->planes[0], (int)padded->strides[0],
                        4 * made->width, made->height);
    made->opaque = padded->opaque;
    shared_release(padded);
    return made;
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
