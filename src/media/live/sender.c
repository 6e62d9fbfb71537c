#include "base/shared.h"
#include "live/broadcast.h"
#include "live/network.h"

enum { WAITING_FRAMES = 4 };

/* To say goodbye in, when stopped. */
static const int64_t farewell_ns = 200 * NS_PER_MS;
static const int64_t idle_ns = 100 * NS_PER_MS;

typedef struct offered_frame {
    const picture *shown;
    int64_t tick_number;
} offered_frame;

struct sender {
    lifeline line;
    sender_desc desc;
    sender_supply sound;
    atomic_bool connected;
    offered_frame waiting[WAITING_FRAMES];
    _Atomic uint64_t offered, taken;
};

bool sender_desc_equal(const sender_desc *a, const sender_desc *b)
{
    return stream_address_equal(&a->address, &b->address) && a->size[0] == b->size[0] && a->size[1] == b->size[1] &&
           rational_equal(a->fps, b->fps) && a->bitrate == b->bitrate && a->keyframe_seconds == b->keyframe_seconds &&
           a->preset == b->preset && a->sound == b->sound;
}

void sender_offer(sender *self, const picture *frame, int64_t tick_number)
{
    if (!self->connected || frame->width != self->desc.size[0] || frame->height != self->desc.size[1])
        return;
    if (self->offered - self->taken == WAITING_FRAMES) {
        self->line.skipped++;
        return;
    }
    self->waiting[self->offered % WAITING_FRAMES] = (offered_frame){shared_retain(frame), tick_number};
    self->offered++;
    bell_ring(&self->line.wake);
}

static bool take_frame(sender *self, offered_frame *frame)
{
    if (self->taken == self->offered)
        return false;
    *frame = self->waiting[self->taken % WAITING_FRAMES];
    self->taken++;
    return true;
}

static void drop_frames(sender *self)
{
    for (offered_frame each; take_frame(self, &each);)
        shared_release(each.shown);
}

static int send_frames(sender *self, broadcast *out)
{
    lifeline *line = &self->line;
    for (int64_t skipped_before = line->skipped; !lifeline_is_stopped(line);) {
        offered_frame frame;
        if (!take_frame(self, &frame)) {
            bell_wait_until(&line->wake, clock_now_ns() + idle_ns);
            continue;
        }
        lifeline_allow(line, NETWORK_SILENCE_NS);
        int error = broadcast_send(out, frame.shown, frame.tick_number);
        shared_release(frame.shown);
        if (error < 0)
            return error;
        lifeline_note_frame(line, out->frames.context->width, out->frames.context->height);
        if ((double)(line->skipped - skipped_before) > rational_to_double(self->desc.fps))
            lifeline_remark(line, "frames are being left out of the stream, as the network, the receiver or the "
                                  "encoder is too slow; try a lower bitrate or a faster preset");
    }
    return 0;
}

static void attempt(void *owner, scrim_status *cause)
{
    sender *self = owner;
    AVIOContext *io = network_open(&self->line, true, cause);
    if (!io)
        return;
    self->line.grace_ns = farewell_ns;
    broadcast out = {&self->desc, self->sound};
    if (broadcast_prepare(&out, cause)) {
        out.muxer->pb = io;
        drop_frames(self);
        self->connected = true;
        network_fail(cause, send_frames(self, &out), "the receiver has stopped reading");
        self->connected = false;
        drop_frames(self);
    }
    broadcast_finish(&out);
    avio_closep(&io);
}

static void finish(void *block)
{
    sender *self = block;
    drop_frames(self);
    shared_release(self->sound.block);
    lifeline_finish(&self->line);
}

sender *sender_start(const sender_desc *desc, sender_supply sound, const char *name, logger log)
{
    sender *self = shared_create(sizeof *self, finish);
    self->desc = *desc;
    self->sound = (sender_supply){sound.read, shared_retain(sound.block)};
    /* The encoder's own threads inherit the priority, and so give way to the show. */
    lifeline_job job = {
        attempt, self, "scrim-send", THREAD_BACKGROUND, "sending to", "cannot send to", &self->desc.address};
    lifeline_start(&self->line, &job, name, log);
    return self;
}

lifeline *sender_lifeline(sender *self)
{
    return &self->line;
}
