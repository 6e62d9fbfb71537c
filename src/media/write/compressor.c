#include "write/compressor.h"

#include <libavutil/pixdesc.h>

#include "base/memory.h"
#include "base/shared.h"
#include "base/thread.h"
#include "write/flatten.h"

#define MAX_ENCODER_THREADS 16

static void describe_colour(AVCodecContext *context)
{
    bool rgb = av_pix_fmt_desc_get(context->pix_fmt)->flags & AV_PIX_FMT_FLAG_RGB;
    context->color_range = rgb ? AVCOL_RANGE_JPEG : AVCOL_RANGE_MPEG;
    if (context->codec_id == AV_CODEC_ID_PNG) /* given a gamma, viewers would change the values */
        return;
    context->colorspace = rgb ? AVCOL_SPC_RGB : AVCOL_SPC_BT709;
    context->color_primaries = AVCOL_PRI_BT709;
    context->color_trc = AVCOL_TRC_BT709;
    context->chroma_sample_location = rgb ? AVCHROMA_LOC_UNSPECIFIED : AVCHROMA_LOC_LEFT;
    context->sample_aspect_ratio = (AVRational){1, 1};
    context->field_order = AV_FIELD_PROGRESSIVE;
}

static void describe_frame(const AVCodecContext *context, enum AVPixelFormat format, AVFrame *frame)
{
    frame->format = format;
    frame->width = context->width;
    frame->height = context->height;
    frame->color_range = format == AV_PIX_FMT_RGBA ? AVCOL_RANGE_JPEG : context->color_range;
    frame->colorspace = context->colorspace;
    frame->color_primaries = context->color_primaries;
    frame->color_trc = context->color_trc;
}

bool compressor_start(compressor *self, const target_codec *codec, const encoder_desc *desc, bool global_header,
                      scrim_status *status)
{
    *self = (compressor){
        .keeps_alpha = codec->alpha, .rgba = libav_must(av_frame_alloc()), .converted = libav_must(av_frame_alloc())};
    const AVCodec *implementation = avcodec_find_encoder_by_name(codec->encoder);
    if (!implementation)
        return status_fail(status, "this FFmpeg was built without the %s encoder", codec->encoder);
    AVCodecContext *context = self->context = libav_must(avcodec_alloc_context3(implementation));
    context->width = desc->width;
    context->height = desc->height;
    context->pix_fmt = codec->format;
    av_reduce(&context->framerate.num, &context->framerate.den, desc->fps.num, desc->fps.den, INT32_MAX);
    context->time_base = av_inv_q(context->framerate);
    context->thread_count = MIN(desc->threads > 0 ? desc->threads : thread_core_count(), MAX_ENCODER_THREADS);
    context->flags |= global_header ? AV_CODEC_FLAG_GLOBAL_HEADER : 0;
    describe_colour(context);

    AVDictionary *options = NULL;
    av_dict_parse_string(&options, codec->options, "=", ":", 0);
    int error = avcodec_open2(context, NULL, &options);
    av_dict_free(&options);
    if (error < 0)
        return status_fail(status, "the %s encoder does not accept %d by %d pixels at this frame rate", codec->name,
                           desc->width, desc->height);
    if (codec->format == AV_PIX_FMT_RGBA)
        return true;
    describe_frame(context, AV_PIX_FMT_RGBA, self->rgba);
    describe_frame(context, codec->format, self->converted);
    self->scaler = libav_scaler_create(self->rgba, self->converted, context->thread_count);
    return self->scaler || status_fail(status, "cannot convert %d by %d pixels to %s", desc->width, desc->height,
                                       av_get_pix_fmt_name(codec->format));
}

void compressor_add_stream(const compressor *self, AVFormatContext *muxer)
{
    const AVCodecContext *context = self->context;
    AVStream *stream = libav_must(avformat_new_stream(muxer, NULL));
    avcodec_parameters_from_context(stream->codecpar, context);
    stream->time_base = context->time_base;
    stream->avg_frame_rate = context->framerate;
    stream->sample_aspect_ratio = context->sample_aspect_ratio;
}

static void release_picture(void *held, uint8_t *bytes)
{
    (void)bytes;
    shared_release(held);
}

static void lend_picture(compressor *self, const picture *frame)
{
    const picture *held = self->keeps_alpha ? shared_retain(frame) : flatten_over_black(frame, &self->flattened);
    describe_frame(self->context, AV_PIX_FMT_RGBA, self->rgba);
    self->rgba->data[0] = held->planes[0];
    self->rgba->linesize[0] = (int)held->strides[0];
    self->rgba->buf[0] = libav_must(av_buffer_create(held->planes[0], (size_t)(held->strides[0] * held->height),
                                                     release_picture, (void *)held, AV_BUFFER_FLAG_READONLY));
}

static int convert(compressor *self)
{
    if (!av_frame_is_writable(self->converted)) { /* the encoder is still working on it */
        av_frame_unref(self->converted);
        describe_frame(self->context, self->context->pix_fmt, self->converted);
    }
    return sws_scale_frame(self->scaler, self->converted, self->rgba);
}

int compressor_send(compressor *self, const picture *frame)
{
    if (!frame)
        return avcodec_send_frame(self->context, NULL);
    lend_picture(self, frame);
    int error = self->scaler ? convert(self) : 0;
    AVFrame *ready = self->scaler ? self->converted : self->rgba;
    ready->pts = self->sent++;
    ready->pict_type = self->forces_key ? AV_PICTURE_TYPE_I : AV_PICTURE_TYPE_NONE;
    if (error >= 0)
        error = avcodec_send_frame(self->context, ready);
    av_frame_unref(self->rgba);
    return error;
}

void compressor_finish(compressor *self)
{
    avcodec_free_context(&self->context);
    sws_freeContext(self->scaler);
    av_frame_free(&self->rgba);
    av_frame_free(&self->converted);
    picture_pool_finish(&self->flattened);
    *self = (compressor){0};
}
