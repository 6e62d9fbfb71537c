#include "live/broadcast.h"

#include <math.h>

#include "base/shared.h"
#include "live/network.h"
#include "plan/sound.h"

enum {
    SOUND_PIECE = 1024,
    SOUND_BITS = 160000,
    /* How far a transport stream's clock runs behind its pictures: AAC comes up to three of its frames after them. */
    TS_DELAY_US = 100000,
};

static int even(int side)
{
    return side + side % 2;
}

static bool is_transport_stream(const broadcast *self)
{
    return text_equal(self->muxer->oformat->name, "mpegts");
}

static int64_t key_ticks(const sender_desc *desc)
{
    return MAX(llround(desc->keyframe_seconds * rational_to_double(desc->fps)), 1);
}

static bool add_pictures(broadcast *self, scrim_status *status)
{
    const sender_desc *desc = self->desc;
    char *options = text_format("preset=%s:tune=zerolatency:b=%dk:maxrate=%dk:bufsize=%dk:g=%lld:sc_threshold=0:"
                                "forced-idr=1",
                                stream_preset_names[desc->preset], desc->bitrate, desc->bitrate, desc->bitrate / 2,
                                (long long)key_ticks(desc));
    target_codec codec = {.name = "h264", .encoder = "libx264", .options = options, .format = AV_PIX_FMT_YUV420P};
    encoder_desc shape = {.width = even(desc->size[0]), .height = even(desc->size[1]), .fps = desc->fps};
    bool started = compressor_start(&self->frames, &codec, &shape, !is_transport_stream(self), status);
    free(options);
    if (started)
        compressor_add_stream(&self->frames, self->muxer);
    return started;
}

bool broadcast_prepare(broadcast *self, scrim_status *status)
{
    self->packet = libav_must(av_packet_alloc());
    int error = avformat_alloc_output_context2(&self->muxer, NULL, network_container(&self->desc->address), NULL);
    if (error < 0)
        return libav_fail(status, error, "this FFmpeg lacks the container");
    libav_confine(self->muxer);
    self->muxer->flush_packets = 1;
    if (!add_pictures(self, status) ||
        (self->desc->sound != STREAM_SOUND_NONE &&
         !sound_track_start(&self->sound, self->muxer, SENDER_CHANNELS, SENDER_RATE, SOUND_BITS, status)))
        return false;
    if (is_transport_stream(self)) {
        self->muxer->max_delay = TS_DELAY_US;
        self->muxer->avoid_negative_ts = 0; /* the delay does that */
        self->sound.write = av_write_frame; /* so that no picture waits for its sound */
    }
    return true;
}

static int begin(broadcast *self, int64_t tick_number)
{
    self->first_tick = self->next_key_tick = tick_number;
    self->next_sample = sound_tick_start(tick_number, self->desc->fps, SENDER_RATE);
    AVDictionary *options = NULL;
    av_dict_set(&options, "flvflags", "no_duration_filesize", 0);
    av_dict_set(&options, "pes_payload_size", "0", 0);
    av_dict_set(&options, "omit_video_pes_length", "0", 0); /* a receiver need not wait for the next to see its end */
    int error = avformat_write_header(self->muxer, &options);
    av_dict_free(&options);
    self->begun = error >= 0;
    return error;
}

/* Receivers need halved chroma, and so even sides. The last column or row is repeated. */
static const picture *with_even_sides(broadcast *self, const picture *frame)
{
    if (frame->width % 2 == 0 && frame->height % 2 == 0)
        return shared_retain(frame);
    picture *made = picture_pool_take(&self->widened, PICTURE_RGBA8, even(frame->width), even(frame->height));
    made->opaque = frame->opaque;
    for (int y = 0; y < made->height; y++) {
        const uint8_t *from = frame->planes[0] + MIN(y, frame->height - 1) * frame->strides[0];
        uint8_t *to = made->planes[0] + y * made->strides[0];
        memcpy(to, from, (size_t)frame->width * 4);
        memcpy(to + (made->width - 1) * 4, from + (frame->width - 1) * 4, 4);
    }
    return made;
}

static int send_picture(broadcast *self, const picture *frame, int64_t tick_number)
{
    self->frames.sent = tick_number - self->first_tick;
    self->frames.forces_key = tick_number >= self->next_key_tick; /* x264 counts frames, and some may be skipped */
    if (self->frames.forces_key)
        self->next_key_tick = tick_number + key_ticks(self->desc);
    const picture *fitted = with_even_sides(self, frame);
    int error = compressor_send(&self->frames, fitted);
    shared_release(fitted);
    while (error >= 0 && (error = avcodec_receive_packet(self->frames.context, self->packet)) >= 0) {
        self->packet->duration = 1;
        av_packet_rescale_ts(self->packet, self->frames.context->time_base, self->muxer->streams[0]->time_base);
        error = (is_transport_stream(self) ? av_write_frame : av_interleaved_write_frame)(self->muxer, self->packet);
    }
    return error == AVERROR(EAGAIN) ? 0 : error;
}

static int send_sound(broadcast *self, int64_t tick_number)
{
    float samples[SOUND_PIECE * SENDER_CHANNELS] = {0};
    int error = 0;
    for (int64_t end = sound_tick_start(tick_number + 1, self->desc->fps, SENDER_RATE);
         self->next_sample < end && error >= 0;) {
        int count = (int)MIN(end - self->next_sample, SOUND_PIECE);
        if (self->desc->sound == STREAM_SOUND_SHOW)
            self->supply.read(self->supply.block, self->next_sample, count, samples);
        error = sound_track_write(&self->sound, samples, count);
        self->next_sample += count;
    }
    return error;
}

int broadcast_send(broadcast *self, const picture *frame, int64_t tick_number)
{
    int error = self->begun ? 0 : begin(self, tick_number);
    if (error >= 0)
        error = send_picture(self, frame, tick_number);
    return error >= 0 && self->sound.context ? send_sound(self, tick_number) : error;
}

void broadcast_finish(broadcast *self)
{
    if (self->begun)
        av_write_trailer(self->muxer);
    avformat_free_context(self->muxer);
    compressor_finish(&self->frames);
    sound_track_finish(&self->sound);
    av_packet_free(&self->packet);
    picture_pool_finish(&self->widened);
}
