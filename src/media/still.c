#include "media/still.h"

#include <libavutil/imgutils.h>

#include "base/shared.h"
#include "image.h"
#include "libav.h"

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

/* swscale may write past the end of a row, so it is given a frame with room for that. */
static bool scale(struct SwsContext *scaler, const uint8_t *const *planes, const int *strides, int height,
                  AVFrame *room, picture *to)
{
    if (room->width != to->width || room->height != to->height) {
        av_frame_unref(room);
        room->format = AV_PIX_FMT_RGBA;
        room->width = to->width;
        room->height = to->height;
        av_frame_get_buffer(room, 0);
    }
    if (!scaler || !room->data[0] || sws_scale(scaler, planes, strides, 0, height, room->data, room->linesize) < 0)
        return false;
    av_image_copy_plane(to->planes[0], (int)to->strides[0], room->data[0], room->linesize[0], to->width * 4,
                        to->height);
    return true;
}

static struct SwsContext *scaler_for(struct SwsContext *old, int width, int height, int format, const picture *to)
{
    return sws_getCachedContext(old, width, height, format, to->width, to->height, AV_PIX_FMT_RGBA,
                                SWS_BILINEAR | SWS_ACCURATE_RND | SWS_FULL_CHR_H_INT | SWS_FULL_CHR_H_INP, NULL, NULL,
                                NULL);
}

static const picture *convert(const AVFrame *frame, scrim_status *status)
{
    picture *made = picture_create(PICTURE_RGBA8, frame->width, frame->height);
    struct SwsContext *scaler = scaler_for(NULL, frame->width, frame->height, frame->format, made);
    AVFrame *room = libav_must(av_frame_alloc());
    const bool good = scale(scaler, (const uint8_t *const *)frame->data, frame->linesize, frame->height, room, made);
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

const picture *still_resize(still_resizer *self, const picture *from, const int size[2], scrim_status *status)
{
    if (from->width == size[0] && from->height == size[1])
        return shared_retain(from);
    picture *made = picture_pool_take(&self->pool, PICTURE_RGBA8, size[0], size[1]);
    self->scaler = scaler_for(self->scaler, from->width, from->height, AV_PIX_FMT_RGBA, made);
    self->room = self->room ? self->room : libav_must(av_frame_alloc());
    if (scale(self->scaler, (const uint8_t *const[4]){from->planes[0]}, (int[4]){(int)from->strides[0]}, from->height,
              self->room, made)) {
        picture_find_opacity(made);
        return made;
    }
    shared_release(made);
    status_set(status, "%d x %d pixels cannot be resized to %d x %d", from->width, from->height, size[0], size[1]);
    return NULL;
}

void still_resizer_finish(still_resizer *self)
{
    sws_freeContext(self->scaler);
    av_frame_free(&self->room);
    picture_pool_finish(&self->pool);
}
