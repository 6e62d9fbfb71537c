#include "live/backlog.h"

#include "base/memory.h"
#include "base/shared.h"

static void finish_coding(void *block)
{
    avcodec_parameters_free(&((packet_coding *)block)->parameters);
}

packet_coding *packet_coding_create(void)
{
    packet_coding *made = shared_create(sizeof *made, finish_coding);
    made->parameters = libav_must(avcodec_parameters_alloc());
    return made;
}

void backlog_init(backlog *self)
{
    *self = (backlog){0};
    monitor_init(&self->guard);
    for (size_t i = 0; i < BACKLOG_PACKETS; i++)
        self->entries[i].packet = libav_must(av_packet_alloc());
}

static backlog_entry *pop(backlog *self)
{
    backlog_entry *oldest = &self->entries[self->first];
    self->first = (self->first + 1) % BACKLOG_PACKETS;
    self->count--;
    self->bytes -= (size_t)oldest->packet->size;
    return oldest;
}

static int drop_all(backlog *self)
{
    int dropped = (int)self->count;
    while (self->count) {
        backlog_entry *each = pop(self);
        av_packet_unref(each->packet);
        shared_release(each->coding);
    }
    return dropped;
}

void backlog_finish(backlog *self)
{
    drop_all(self);
    for (size_t i = 0; i < BACKLOG_PACKETS; i++)
        av_packet_free(&self->entries[i].packet);
    monitor_finish(&self->guard);
}

static bool stands_alone(const packet_coding *coding)
{
    const AVCodecDescriptor *codec = avcodec_descriptor_get(coding->parameters->codec_id);
    return codec && (codec->props & AV_CODEC_PROP_INTRA_ONLY);
}

int backlog_put(backlog *self, AVPacket *packet, const packet_coding *coding, int64_t now_ns)
{
    bool alone = stands_alone(coding), key = alone || (packet->flags & AV_PKT_FLAG_KEY);
    monitor_lock(&self->guard);
    bool late = self->count && now_ns - self->entries[self->first].arrived_ns > BACKLOG_LATE_NS;
    bool full = self->count == BACKLOG_PACKETS || self->bytes > BACKLOG_BYTES;
    int dropped = alone || full || (key && late) ? drop_all(self) : 0;
    self->needs_key = !key && (full || self->needs_key);
    if (self->needs_key) {
        av_packet_unref(packet);
        dropped++;
    } else {
        backlog_entry *added = &self->entries[(self->first + self->count++) % BACKLOG_PACKETS];
        self->bytes += (size_t)packet->size;
        av_packet_move_ref(added->packet, packet);
        added->coding = shared_retain(coding);
        added->arrived_ns = now_ns;
        monitor_wake_all(&self->guard);
    }
    monitor_unlock(&self->guard);
    return dropped;
}

void backlog_close(backlog *self)
{
    monitor_lock(&self->guard);
    drop_all(self);
    self->closed = true;
    monitor_wake_all(&self->guard);
    monitor_unlock(&self->guard);
}

const packet_coding *backlog_take(backlog *self, AVPacket *packet)
{
    monitor_lock(&self->guard);
    while (!self->count && !self->closed)
        monitor_wait(&self->guard);
    const backlog_entry *oldest = self->count ? pop(self) : NULL;
    const packet_coding *coding = oldest ? oldest->coding : NULL;
    if (oldest)
        av_packet_move_ref(packet, oldest->packet);
    monitor_unlock(&self->guard);
    return coding;
}
