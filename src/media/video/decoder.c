#include "video/decoder.h"

#include "base/memory.h"
#include "base/shared.h"
#include "read/reader.h"
#include "video/convert.h"
#include "video/hap.h"

#define DECODE_PAST_PACKETS 2 /* decoding through this many is cheaper than starting afresh */
#define MAX_STEPS_BACK 2

struct decoder {
    const asset *source;
    const media_index *index;
    store *memory;
    int threads;
    reader packets;
    converter pictures;
    AVCodecContext *context;
    AVPacket *packet;

    /* The pass that began at `key`. A packet goes in with its frame's number as its timestamp. */
    const index_key *key;
    int32_t cursor;        /* the next packet */
    int64_t next;          /* the lowest frame that can still be given */
    int64_t counted;       /* the number of the next picture, in a file with no timestamps */
    AVFrame *ahead, *last; /* a picture that is not yet given, and the one before it; either may be empty */
    int steps_back;        /* keys tried before the one that should have served */
    bool draining, ended;  /* no more goes in; no more comes out */
    const index_key *ended_in;
    bool troubled;
    scrim_status trouble; /* the first thing that went wrong */
};

decoder *decoder_create(const asset *source, store *memory, int threads)
{
    decoder *self = NEW(decoder);
    self->source = self->packets.source = source;
    self->index = source->index;
    self->memory = memory;
    self->threads = threads;
    self->packet = libav_must(av_packet_alloc());
    self->ahead = libav_must(av_frame_alloc());
    self->last = libav_must(av_frame_alloc());
    return self;
}

void decoder_destroy(decoder *self)
{
    if (!self)
        return;
    av_frame_free(&self->ahead);
    av_frame_free(&self->last);
    av_packet_free(&self->packet);
    avcodec_free_context(&self->context);
    converter_finish(&self->pictures);
    reader_finish(&self->packets);
    free(self);
}

AVCodecContext *decoder_context_create(const media_index *index)
{
    AVCodecContext *context = libav_must(avcodec_alloc_context3(index->codec));
    avcodec_parameters_to_context(context, index->parameters);
    context->max_pixels = (int64_t)PICTURE_MAX_SIDE * PICTURE_MAX_SIDE;
    context->flags |= AV_CODEC_FLAG_UNALIGNED; /* or a crop on the left is rounded */
    context->thread_count = 1;
    context->log_level_offset = AV_LOG_TRACE; /* its faults come back as errors, and probing causes some on purpose */
    return context;
}

static bool open_context(decoder *self, scrim_status *status)
{
    if (self->context)
        return true;
    self->context = decoder_context_create(self->index);
    self->context->thread_count = self->threads;
    store_supply(self->memory, self->context);
    if (self->index->independent)
        self->context->thread_type = FF_THREAD_SLICE;
    int error = avcodec_open2(self->context, NULL, NULL);
    if (error < 0)
        avcodec_free_context(&self->context);
    return error >= 0 || libav_fail(status, error, "cannot start its decoder");
}

static decoded give(decoder *self, int64_t frame, const AVFrame *pixels, scrim_status *status)
{
    return (decoded){.frame = frame,
                     .picture = converter_run(&self->pictures, pixels, self->index->parameters, status),
                     .damaged = pixels->decode_error_flags != 0};
}

static const picture *unpack_blocks(decoder *self, picture_format format, scrim_status *status)
{
    picture *made = store_take_blocks(self->memory, format, self->source->width, self->source->height);
    made->opaque = self->source->opaque;
    if (hap_unpack(self->packet->data, (size_t)self->packet->size, made, status))
        return made;
    shared_release(made);
    return NULL;
}

static decoded decode_alone(decoder *self, int64_t frame, scrim_status *status)
{
    decoded result = {.frame = frame};
    picture_format blocks;
    if (!reader_read(&self->packets, index_key_of(self->index, frame)->packet, self->packet, status))
        return result;
    if (hap_format_of(self->index->parameters->codec_tag, &blocks))
        return (decoded){frame, unpack_blocks(self, blocks, status)};
    if (!open_context(self, status))
        return result;
    self->packet->flags = AV_PKT_FLAG_KEY;
    int error = avcodec_send_packet(self->context, self->packet);
    if (error >= 0)
        error = avcodec_receive_frame(self->context, self->last);
    if (error >= 0) {
        result = give(self, frame, self->last, status);
        av_frame_unref(self->last);
    } else {
        libav_set_status(status, error == AVERROR(EAGAIN) ? AVERROR_INVALIDDATA : error, "cannot decode it");
        avcodec_free_context(&self->context);
    }
    return result;
}

static void start_pass(decoder *self, const index_key *key, int steps_back)
{
    avcodec_flush_buffers(self->context);
    av_frame_unref(self->ahead);
    av_frame_unref(self->last);
    self->key = key;
    self->cursor = key->packet;
    self->counted = key->first_frame;
    self->steps_back = steps_back;
    self->draining = self->ended = self->troubled = false;
    self->ended_in = NULL;
}

static bool pass_reaches(const decoder *self, int64_t wanted)
{
    const index_key *key = index_key_of(self->index, wanted);
    if (!self->key || wanted < self->next)
        return false;
    if (self->ended_in) /* a fault is tried again from the next key, and not for every frame */
        return key == self->ended_in;
    return key - self->steps_back <= self->key || key->packet <= self->cursor + DECODE_PAST_PACKETS;
}

static void note_trouble(decoder *self, int error)
{
    if (!self->troubled)
        libav_set_status(&self->trouble, error, "cannot decode it");
    self->troubled = true;
}

static void send_packet(decoder *self)
{
    const media_index *index = self->index;
    bool more = self->cursor < index->packet_count;
    if (!more || !reader_read(&self->packets, self->cursor, self->packet, &self->trouble)) {
        self->troubled |= more;
        self->draining = true;
        avcodec_send_packet(self->context, NULL);
        return;
    }
    int64_t frame = index->packets[self->cursor].frame;
    self->packet->pts = frame;
    self->packet->dts = AV_NOPTS_VALUE;
    self->packet->flags = self->cursor == index_key_of(index, frame)->packet ? AV_PKT_FLAG_KEY : 0;
    self->cursor++;
    /* In other codecs, a frame that is marked as no reference may still be one for a higher layer. */
    bool skippable =
        index->codec->id == AV_CODEC_ID_H264 && !index->counted && frame != NO_FRAME && frame < self->next - 1;
    self->context->skip_frame = skippable ? AVDISCARD_NONREF : AVDISCARD_DEFAULT;
    int error = avcodec_send_packet(self->context, self->packet);
    if (error < 0)
        note_trouble(self, error);
}

/* Tries to fill `ahead`, at the cost of one packet at most. */
static void pull_picture(decoder *self)
{
    int error = avcodec_receive_frame(self->context, self->ahead);
    if (error == AVERROR(EAGAIN) && !self->draining) {
        send_packet(self);
        error = avcodec_receive_frame(self->context, self->ahead);
    }
    if (error >= 0 && self->index->counted)
        self->ahead->pts = self->counted++;
    if (error < 0 && error != AVERROR(EAGAIN) && error != AVERROR_EOF)
        note_trouble(self, error);
    self->ended = error == AVERROR_EOF || (error == AVERROR(EAGAIN) && self->draining);
}

/* The decoder has gone past `wanted` without a picture for it. */
static decoded fill_gap(decoder *self, int64_t wanted, scrim_status *status)
{
    bool just_sought = index_key_of(self->index, wanted) - self->steps_back == self->key;
    if (just_sought && !self->troubled && self->key > self->index->keys && self->steps_back < MAX_STEPS_BACK) {
        start_pass(self, self->key - 1, self->steps_back + 1); /* some keys only begin a gradual refresh */
        return (decoded){.frame = NO_FRAME};
    }
    self->next = wanted + 1;
    if (self->last->buf[0] && !self->troubled) /* a packet that says "no change", or a second field */
        return give(self, wanted, self->last, status);
    note_trouble(self, AVERROR_INVALIDDATA);
    if (self->ended)
        self->ended_in = index_key_of(self->index, wanted);
    if (status)
        *status = self->trouble;
    return (decoded){.frame = wanted};
}

decoded decoder_step(decoder *self, int64_t wanted, int64_t first_useful, scrim_status *status)
{
    if (self->index->independent)
        return decode_alone(self, wanted, status);
    if (!open_context(self, status))
        return (decoded){.frame = wanted};
    if (!pass_reaches(self, wanted))
        start_pass(self, index_key_of(self->index, wanted), 0);
    self->next = wanted;

    if (!self->ahead->buf[0] && !self->ended)
        pull_picture(self);
    if (!self->ahead->buf[0])
        return self->ended ? fill_gap(self, wanted, status) : (decoded){.frame = NO_FRAME};
    int64_t frame = self->ahead->pts;
    if (frame > wanted)
        return fill_gap(self, wanted, status);
    av_frame_unref(self->last);
    av_frame_move_ref(self->last, self->ahead);
    if (frame < MAX(MIN(first_useful, wanted), self->key->first_frame))
        return (decoded){.frame = NO_FRAME};
    self->next = MAX(wanted, frame + 1);
    return give(self, frame, self->last, status);
}
