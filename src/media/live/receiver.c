#include "base/memory.h"
#include "base/shared.h"
#include "live/sources.h"
#include "video/convert.h"

enum { MOST_THREADS = 4, MOST_PIXELS = 8192 * 4352 };

/* How long packets may come and give no frame. At first that is longer than any sender's time between keyframes. Later
 * it means that the codec has changed, which FFmpeg notices only on a new connection. */
static const int64_t first_patience_ns = 30 * NS_PER_SECOND, later_patience_ns = 2 * NS_PER_SECOND;

typedef struct arrival {
    input_frame frame;
    int64_t decoded_ns;
} arrival;

struct receiver {
    lifeline line;
    receiver_desc desc;
    _Atomic(arrival *) newest;

    /* Of whoever shows it. */
    arrival *current;
    int64_t now_ns;
};

/* One connection's worth. */
typedef struct reception {
    receiver *owner;
    backlog waiting;
    _Atomic int64_t fruitless_ns; /* when the first packet since the last frame failed to give one, or 0 */
    atomic_bool has_decoded;

    /* The decoding thread's. */
    const packet_coding *coding;
    AVCodecContext *decoder;
    converter converting;
    AVFrame *frame;
} reception;

static void free_arrival(arrival *old)
{
    if (old)
        shared_release(old->frame.shown);
    free(old);
}

static void start_decoder(reception *self, const packet_coding *coding)
{
    shared_release(self->coding);
    self->coding = shared_retain(coding);
    avcodec_free_context(&self->decoder);
    const AVCodec *codec = avcodec_find_decoder(coding->parameters->codec_id);
    self->decoder = libav_must(avcodec_alloc_context3(codec));
    avcodec_parameters_to_context(self->decoder, coding->parameters);
    self->decoder->thread_type = FF_THREAD_SLICE; /* each thread for whole frames would hold one back */
    self->decoder->thread_count = MIN(thread_core_count(), MOST_THREADS);
    self->decoder->max_pixels = MOST_PIXELS;
    if (avcodec_open2(self->decoder, codec, NULL) < 0)
        avcodec_free_context(&self->decoder);
}

static void publish(reception *self)
{
    const picture *shown = converter_run(&self->converting, self->frame, self->coding->parameters, NULL);
    if (!shown)
        return;
    AVRational aspect = self->frame->sample_aspect_ratio;
    arrival *made = NEW(arrival);
    *made = (arrival){{shown, aspect.num > 0 && aspect.den > 0 ? av_q2d(aspect) : 1}, clock_now_ns()};
    self->fruitless_ns = 0;
    self->has_decoded = true;
    free_arrival(atomic_exchange(&self->owner->newest, made));
    lifeline_note_frame(&self->owner->line, self->frame->width, self->frame->height);
}

/* A packet that cannot be decoded is normal here: a stream is joined in the middle, and the network loses some. */
static void decode(void *context)
{
    reception *self = context;
    AVPacket *packet = libav_must(av_packet_alloc());
    self->frame = libav_must(av_frame_alloc());
    for (const packet_coding *coding; (coding = backlog_take(&self->waiting, packet)); shared_release(coding)) {
        if (coding != self->coding)
            start_decoder(self, coding);
        if (self->decoder && packet->size) /* an empty one would end the stream */
            avcodec_send_packet(self->decoder, packet);
        av_packet_unref(packet);
        if (!self->fruitless_ns)
            self->fruitless_ns = clock_now_ns();
        while (self->decoder && avcodec_receive_frame(self->decoder, self->frame) >= 0)
            publish(self);
    }
    av_packet_free(&packet);
    av_frame_free(&self->frame);
    avcodec_free_context(&self->decoder);
    converter_finish(&self->converting);
    shared_release(self->coding);
}

static bool take_packet(void *context, AVPacket *packet, const packet_coding *coding, scrim_status *status)
{
    reception *self = context;
    int64_t now_ns = clock_now_ns(), since_ns = self->fruitless_ns;
    int64_t patience_ns = self->has_decoded ? later_patience_ns : first_patience_ns;
    enum AVCodecID codec = coding->parameters->codec_id;
    if (!avcodec_find_decoder(codec) || (since_ns && now_ns - since_ns > patience_ns))
        return status_fail(status, "its video, %s, cannot be decoded", avcodec_get_name(codec));
    self->owner->line.skipped += backlog_put(&self->waiting, packet, coding, now_ns);
    return true;
}

static void attempt(void *owner, scrim_status *cause)
{
    receiver *self = owner;
    reception work = {self};
    backlog_init(&work.waiting);
    thread *decoding = thread_start("scrim-input", THREAD_NORMAL, decode, &work);
    packet_sink sink = {take_packet, &work};
    if (self->desc.address.protocol == STREAM_CAMERA)
        camera_run(&self->line, &self->desc.mode, sink, cause);
    else
        demuxer_run(&self->line, sink, cause);
    backlog_close(&work.waiting);
    thread_join(decoding);
    backlog_finish(&work.waiting);
}

static void finish(void *block)
{
    receiver *self = block;
    free_arrival(self->newest);
    free_arrival(self->current);
    lifeline_finish(&self->line);
}

receiver *receiver_start(const receiver_desc *desc, const char *name, logger log)
{
    receiver *self = shared_create(sizeof *self, finish);
    self->desc = *desc;
    lifeline_job job = {
        attempt, self, "scrim-receive", THREAD_NORMAL, "receiving from", "no signal from", &self->desc.address};
    lifeline_start(&self->line, &job, name, log);
    return self;
}

lifeline *receiver_lifeline(receiver *self)
{
    return &self->line;
}

bool receiver_desc_equal(const receiver_desc *a, const receiver_desc *b)
{
    return stream_address_equal(&a->address, &b->address) && camera_mode_equal(&a->mode, &b->mode);
}

void receiver_advance(receiver *self, int64_t now_ns)
{
    self->now_ns = now_ns;
    arrival *newer = atomic_exchange(&self->newest, NULL);
    if (!newer)
        return;
    free_arrival(self->current);
    self->current = newer;
}

input_frame receiver_frame(const receiver *self, int64_t timeout_ns)
{
    bool fresh = self->current && self->now_ns - self->current->decoded_ns <= timeout_ns;
    return fresh ? self->current->frame : (input_frame){0};
}
