#include "write/sound_track.h"

#include <math.h>

#include "base/memory.h"
#include "base/text.h"

enum { PCM_FRAME = 2048, AAC_BITS_PER_CHANNEL = 128000, FULL_SCALE = 1 << 23 };

/* FFmpeg's own choices for three and four channels would cut the third to its bass, or send it to the centre. */
static void choose_layout(AVChannelLayout *layout, int channels)
{
    if (channels == 3 || channels == 4)
        av_channel_layout_from_mask(layout, channels == 3 ? AV_CH_LAYOUT_SURROUND : AV_CH_LAYOUT_QUAD);
    else
        av_channel_layout_default(layout, channels);
}

bool sound_track_start(sound_track *self, AVFormatContext *muxer, int channels, int rate, int aac_bits,
                       scrim_status *status)
{
    if (!aac_bits && text_equal(muxer->oformat->name, "mp4"))
        aac_bits = AAC_BITS_PER_CHANNEL * channels;
    bool aac = aac_bits > 0;
    const AVCodec *codec = avcodec_find_encoder(aac ? AV_CODEC_ID_AAC : AV_CODEC_ID_PCM_S24LE);
    AVCodecContext *context = libav_must(avcodec_alloc_context3(codec));
    *self = (sound_track){muxer,
                          libav_must(avformat_new_stream(muxer, NULL)),
                          context,
                          libav_must(av_frame_alloc()),
                          libav_must(av_packet_alloc()),
                          av_interleaved_write_frame};
    context->sample_fmt = aac ? AV_SAMPLE_FMT_FLTP : AV_SAMPLE_FMT_S32;
    context->sample_rate = rate;
    context->time_base = self->stream->time_base = (AVRational){1, rate};
    context->bit_rate = aac_bits;
    context->flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
    choose_layout(&context->ch_layout, channels);
    if (avcodec_open2(context, codec, NULL) < 0)
        return status_fail(status, "%s cannot hold %d channels at %d samples a second%s", aac ? "AAC" : "PCM", channels,
                           rate, aac ? "; use .mov or .wav" : "");
    avcodec_parameters_from_context(self->stream->codecpar, context);
    self->frame->format = context->sample_fmt;
    self->frame->nb_samples = context->frame_size ? context->frame_size : PCM_FRAME;
    self->frame->pts = 0;
    av_channel_layout_copy(&self->frame->ch_layout, &context->ch_layout);
    int error = av_frame_get_buffer(self->frame, 0);
    return error >= 0 || libav_fail(status, error, "cannot start the sound");
}

void sound_track_finish(sound_track *self)
{
    avcodec_free_context(&self->context);
    av_frame_free(&self->frame);
    av_packet_free(&self->packet);
}

static int send(sound_track *self, const AVFrame *frame)
{
    int error = avcodec_send_frame(self->context, frame);
    while (error >= 0 && (error = avcodec_receive_packet(self->context, self->packet)) >= 0) {
        self->packet->stream_index = self->stream->index;
        av_packet_rescale_ts(self->packet, self->context->time_base, self->stream->time_base);
        error = self->write(self->muxer, self->packet);
    }
    return error == AVERROR(EAGAIN) || error == AVERROR_EOF ? 0 : error;
}

static int send_filled(sound_track *self)
{
    self->frame->nb_samples = self->filled;
    int error = send(self, self->frame);
    self->frame->pts += self->filled;
    self->filled = 0;
    return error < 0 ? error : av_frame_make_writable(self->frame);
}

static void store(AVFrame *frame, int at, const float *values)
{
    int channels = frame->ch_layout.nb_channels;
    for (int channel = 0; channel < channels; channel++) {
        if (frame->format == AV_SAMPLE_FMT_FLTP) {
            ((float *)frame->extended_data[channel])[at] = values[channel];
        } else {
            long level = lrintf(values[channel] * FULL_SCALE);
            ((int32_t *)frame->data[0])[at * channels + channel] =
                (int32_t)CLAMP(level, -FULL_SCALE, FULL_SCALE - 1) * 256;
        }
    }
}

int sound_track_write(sound_track *self, const float *samples, int count)
{
    int error = 0;
    for (size_t i = 0; i < (size_t)count && error >= 0; i++) {
        store(self->frame, self->filled++, samples + i * (size_t)self->frame->ch_layout.nb_channels);
        if (self->filled == self->frame->nb_samples)
            error = send_filled(self);
    }
    return error;
}

int sound_track_flush(sound_track *self)
{
    int error = self->filled ? send_filled(self) : 0;
    return error < 0 || !self->context ? error : send(self, NULL);
}
