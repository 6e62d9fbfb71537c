/* Samples are numbered by counting them. Timestamps are believed only after a seek, and where they show a real gap. */
#include "sound/sound_decoder.h"

#include <math.h>

#include "probe/scan.h"

#define PREROLL_SECONDS 0.25 /* after which every codec has recovered from a seek */
#define NEAR_SECONDS 2
#define JITTER_SECONDS 0.012
#define CLOCK_JUMP_SECONDS 10
#define MOST_OVERLAP_SECONDS 0.5
#define MISSING_END_SECONDS 0.5
#define LOUDEST 64
#define UNPLACED INT64_MIN

struct sound_decoder {
    const asset *source;
    input *file; /* null until it is open */
    AVStream *stream;
    AVCodecContext *codec;
    AVPacket *packet;
    AVFrame *frame;
    sound_fault fault;

    double zero;      /* time 0, in seconds on the container's clock */
    int64_t grid;     /* a sample at which a frame starts */
    int64_t at, next; /* the frame's first sample, and the one after its last */
    int64_t asked;    /* the sample after the last one read */
    bool ended;
};

sound_decoder *sound_decoder_create(const asset *source)
{
    sound_decoder *self = NEW(sound_decoder);
    *self = (sound_decoder){source, .packet = libav_must(av_packet_alloc()), .frame = libav_must(av_frame_alloc())};
    return self;
}

static void close_file(sound_decoder *self)
{
    avcodec_free_context(&self->codec);
    input_close(self->file);
    self->file = NULL;
}

void sound_decoder_destroy(sound_decoder *self)
{
    if (!self)
        return;
    close_file(self);
    av_packet_free(&self->packet);
    av_frame_free(&self->frame);
    free(self);
}

static int64_t samples_in(const sound_decoder *self, double seconds)
{
    return llround(CLAMP(seconds * self->source->sound.rate, -1e15, 1e15));
}

static void note_loss(sound_decoder *self, int error)
{
    if (self->fault.level != LOG_INFO)
        return;
    self->fault.level = LOG_WARNING;
    libav_set_status(&self->fault.cause, error, "part of its sound is lost");
}

/* Just after a seek a codec may rightly refuse packets, so what it loses then is no fault. */
static bool receive_frame(sound_decoder *self)
{
    for (int error; (error = avcodec_receive_frame(self->codec, self->frame)) < 0;) {
        if (error == AVERROR_EOF || self->ended)
            return false;
        if (error == AVERROR(EAGAIN)) {
            error = av_read_frame(self->file->format, self->packet);
            self->ended = error < 0;
            if (self->ended)
                avcodec_send_packet(self->codec, NULL);
            else if (self->packet->stream_index == self->stream->index && self->packet->size > 0)
                error = avcodec_send_packet(self->codec, self->packet);
            av_packet_unref(self->packet);
        }
        if (error < 0 && error != AVERROR_EOF && self->next != UNPLACED)
            note_loss(self, error);
    }
    return true;
}

static double frame_seconds(const sound_decoder *self)
{
    return self->frame->pts == AV_NOPTS_VALUE ? NAN : (double)self->frame->pts * av_q2d(self->stream->time_base);
}

/* A container that counts milliseconds has rounded the time, but codecs start their frames on a grid. */
static int64_t unrounded(const sound_decoder *self, int64_t stated)
{
    double doubt = av_q2d(self->stream->time_base) * self->source->sound.rate;
    const int grids[] = {self->frame->nb_samples, 128, 64};
    for (size_t i = 0; i < COUNT_OF(grids) && doubt != 1; i++) {
        int64_t nearest = self->grid + grids[i] * (int64_t)wide_round_div(stated - self->grid, MAX(grids[i], 1));
        if ((double)llabs(nearest - stated) <= doubt + 1)
            return nearest;
    }
    return stated;
}

static int64_t place_frame(const sound_decoder *self)
{
    double seconds = frame_seconds(self);
    if (isnan(seconds))
        return self->next;
    int64_t stated = samples_in(self, seconds - self->zero);
    if (self->next == UNPLACED)
        return unrounded(self, stated);
    double gap = (double)(stated - self->next) / self->source->sound.rate;
    bool clock_jumped =
        gap < -MOST_OVERLAP_SECONDS || (gap > CLOCK_JUMP_SECONDS && input_is(self->file, "mpegts,mpeg"));
    return clock_jumped || fabs(gap) < JITTER_SECONDS + av_q2d(self->stream->time_base) ? self->next
                                                                                        : unrounded(self, stated);
}

static void take_frame_at(sound_decoder *self, int64_t at)
{
    self->at = at;
    if (at != UNPLACED)
        self->next =
            at + av_rescale(self->frame->nb_samples, self->source->sound.rate, MAX(self->frame->sample_rate, 1));
}

static bool start_codec(sound_decoder *self, scrim_status *status)
{
    const AVCodecParameters *parameters = self->stream->codecpar;
    const AVCodec *codec = avcodec_find_decoder(parameters->codec_id);
    if (!codec)
        return status_fail(status, "there is no decoder for its codec (%s)", avcodec_get_name(parameters->codec_id));
    self->codec = libav_must(avcodec_alloc_context3(codec));
    avcodec_parameters_to_context(self->codec, parameters);
    self->codec->pkt_timebase = self->stream->time_base;
    int error = avcodec_open2(self->codec, NULL, NULL);
    return error >= 0 || libav_fail(status, error, "cannot start its decoder");
}

/* Leaves the first frame decoded. A seek would not do for this: it loses what the header says of encoder priming. */
static bool open_file(sound_decoder *self, scrim_status *status)
{
    const media_index *index = self->source->index;
    close_file(self);
    self->file = input_open(self->source->path, status);
    if (!self->file || !input_demux(self->file, index->container, status))
        return false;
    self->stream = scan_sound_stream(self->file);
    if (self->file->size != index->file_size || !self->stream)
        return status_fail(status, "the file has changed");
    for (unsigned i = 0; i < self->file->format->nb_streams; i++)
        if ((int)i != self->stream->index)
            self->file->format->streams[i]->discard = AVDISCARD_ALL;
    if (!start_codec(self, status))
        return false;
    self->ended = false;
    self->next = UNPLACED;
    if (!receive_frame(self))
        return status_fail(status, "the file is damaged or incomplete");
    double first = isnan(frame_seconds(self)) ? 0 : frame_seconds(self);
    self->zero = self->source->kind == ASSET_SOUND ? first : index->video_start;
    take_frame_at(self, samples_in(self, first - self->zero));
    self->grid = self->next;
    return true;
}

/* False unless it lands in time to recover before `first`. */
static bool seek_before(sound_decoder *self, int64_t first, double lead_seconds)
{
    const media_index *index = self->source->index;
    /* These containers list only where the video's keyframes are. */
    bool by_video = self->source->kind != ASSET_SOUND && input_is(self->file, "matroska,flv") &&
                    (unsigned)index->stream < self->file->format->nb_streams;
    const AVStream *guide = by_video ? self->file->format->streams[index->stream] : self->stream;
    double seconds = self->zero + (double)first / self->source->sound.rate - lead_seconds;
    int64_t timestamp = llround(seconds / av_q2d(guide->time_base));
    if (av_seek_frame(self->file->format, guide->index, timestamp, AVSEEK_FLAG_BACKWARD) < 0)
        return false;
    avcodec_flush_buffers(self->codec);
    self->ended = false;
    self->next = UNPLACED;
    /* The first frame may be trimmed, or dated by the packet before it. */
    for (int frames = 0; frames < 2 || self->at == UNPLACED; frames++) {
        if (!receive_frame(self))
            return false;
        self->at = place_frame(self);
    }
    take_frame_at(self, self->at);
    return self->at <= first - samples_in(self, PREROLL_SECONDS / 2);
}

bool sound_decoder_is_near(const sound_decoder *self, int64_t first)
{
    return self->file && first >= self->asked && first - self->asked <= samples_in(self, NEAR_SECONDS);
}

static bool move_to(sound_decoder *self, int64_t first, scrim_status *status)
{
    if (sound_decoder_is_near(self, first))
        return true;
    bool at_start = !self->file;
    if (at_start && !open_file(self, status))
        return false;
    for (int tries = 0; tries < 16; tries++) {
        double lead = ldexp(1.5 * PREROLL_SECONDS, 2 * tries);
        if (first < samples_in(self, lead + NEAR_SECONDS))
            break;
        if (seek_before(self, first, lead))
            return true;
        at_start = false;
    }
    return at_start || open_file(self, status);
}

static float sample_of(const AVFrame *frame, int channel, int64_t index)
{
    bool planar = av_sample_fmt_is_planar(frame->format);
    const void *data = frame->extended_data[planar ? channel : 0];
    int64_t at = planar ? index : index * frame->ch_layout.nb_channels + channel;
    switch (av_get_packed_sample_fmt(frame->format)) {
    case AV_SAMPLE_FMT_U8:
        return (float)(((const uint8_t *)data)[at] - 128) * 0x1p-7F;
    case AV_SAMPLE_FMT_S16:
        return (float)((const int16_t *)data)[at] * 0x1p-15F;
    case AV_SAMPLE_FMT_S32:
        return (float)((const int32_t *)data)[at] * 0x1p-31F;
    case AV_SAMPLE_FMT_S64:
        return (float)((const int64_t *)data)[at] * 0x1p-63F;
    case AV_SAMPLE_FMT_DBL:
        return (float)((const double *)data)[at];
    default:
        return ((const float *)data)[at];
    }
}

/* A stream may have another rate or fewer channels than its header says, as HE-AAC can. It keeps its pitch. */
static float sample_at(const sound_decoder *self, int channel, int64_t offset)
{
    const AVFrame *frame = self->frame;
    if (self->next - self->at == frame->nb_samples)
        return sample_of(frame, channel, offset);
    double at = (double)offset * frame->nb_samples / (double)(self->next - self->at);
    int64_t index = (int64_t)at;
    float low = sample_of(frame, channel, index),
          high = sample_of(frame, channel, MIN(index + 1, frame->nb_samples - 1));
    return low + (high - low) * (float)(at - (double)index);
}

static void copy_frame(const sound_decoder *self, int64_t first, sound_span into)
{
    int channels = self->frame->ch_layout.nb_channels;
    for (int channel = 0; channel < into.channels && (channel < channels || (channel == 1 && channels)); channel++) {
        float *out = sound_span_channel(into, channel);
        for (int64_t at = MAX(self->at, first); at < MIN(self->next, first + into.count); at++) {
            float value = sample_at(self, MIN(channel, channels - 1), at - self->at);
            out[at - first] = isnormal(value) ? CLAMP(value, -LOUDEST, LOUDEST) : 0;
        }
    }
}

sound_fault sound_decoder_read(sound_decoder *self, int64_t first, sound_span into)
{
    sound_span_silence(into);
    self->fault.level = LOG_INFO;
    if (!move_to(self, first, &self->fault.cause)) {
        close_file(self);
        self->fault.level = LOG_ERROR;
        status_set_prefix(&self->fault.cause, "its sound cannot be played");
        return self->fault;
    }
    self->asked = first + into.count;
    for (copy_frame(self, first, into); self->next < self->asked; copy_frame(self, first, into)) {
        if (!receive_frame(self)) {
            if (self->next < samples_in(self, rational_to_double(self->source->sound.duration) - MISSING_END_SECONDS))
                note_loss(self, AVERROR_EOF);
            self->at = self->next;
            break;
        }
        take_frame_at(self, place_frame(self));
    }
    return self->fault;
}
