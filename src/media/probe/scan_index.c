/* Decides which packets are shown, in what order, and where the decoding of each can start. */
#include "probe/scan.h"

#include "base/shared.h"
#include "probe/timing.h"

#define MAX_REORDER 16

typedef struct shown_packet {
    int64_t at;
    int32_t packet, key; /* `key` is the packet that its decoding starts from */
} shown_packet;

typedef ARRAY(shown_packet) shown_list;

static rational stated_rate(const AVStream *video)
{
    AVRational rate = video->avg_frame_rate.num > 0 ? video->avg_frame_rate : video->r_frame_rate;
    return rate.num > 0 && rate.den > 0 ? rational_make(rate.num, rate.den) : (rational){0, 1};
}

/* Where few packets say when they are shown, each is given the time at which it is decoded. A lone one that does not
 * say is the second field of an interlaced frame. Returns whether the times had to be made up. */
static bool make_up_times(scan *found)
{
    size_t timed = 0;
    ARRAY_EACH (packet, found->packets)
        timed += packet->shown_at != AV_NOPTS_VALUE;
    if (timed > 0 && 2 * timed + 1 >= found->packets.count)
        return false;
    int64_t next = 0;
    ARRAY_EACH (packet, found->packets) {
        packet->shown_at = MAX(packet->decoded_at, next);
        next = packet->shown_at + (packet->decoded_at == AV_NOPTS_VALUE ? CLAMP(packet->duration, 1, INT32_MAX) : 1);
    }
    return true;
}

static void settle_keys(scan *found)
{
    enum AVCodecID codec = found->video->codecpar->codec_id;
    bool any = false;
    ARRAY_EACH (packet, found->packets) {
        packet->key &= codec != AV_CODEC_ID_GIF && codec != AV_CODEC_ID_APNG; /* their frames paint over the last */
        packet->key &= packet->shown_at != AV_NOPTS_VALUE;
        any |= packet->key;
    }
    found->packets.items[0].key |= !any;
}

static int compare_shown(const void *left, const void *right)
{
    const shown_packet *a = left, *b = right;
    return a->at != b->at ? COMPARE(a->at, b->at) : COMPARE(a->packet, b->packet);
}

/* In an open group, frames that follow a key but are shown before it need the key before that, or cannot be shown. */
static void list_shown(const scan *found, shown_list *shown)
{
    int32_t key = -1, earlier_key = -1;
    for (int32_t i = 0; i < (int32_t)found->packets.count; i++) {
        const scanned_packet *packet = &found->packets.items[i];
        if (packet->key) {
            earlier_key = key;
            key = i;
        }
        if (key < 0 || packet->hidden || packet->shown_at == AV_NOPTS_VALUE)
            continue;
        int32_t start = packet->shown_at >= found->packets.items[key].shown_at ? key : earlier_key;
        if (start >= 0)
            ARRAY_PUSH(*shown, (shown_packet){packet->shown_at, i, start});
    }
    ARRAY_SORT(*shown, compare_shown);
    size_t kept = 0;
    ARRAY_EACH (each, *shown)
        if (kept == 0 || each->at > shown->items[kept - 1].at)
            shown->items[kept++] = *each;
    shown->count = kept;
}

static void fill_packets(const scan *found, const shown_list *shown, asset *made, media_index *index)
{
    index_packet *packets = shared_attach(made, found->packets.count * sizeof *packets);
    ARRAY_EACH (packet, found->packets) {
        packets[index->packet_count++] = (index_packet){packet->position, packet->size, NO_FRAME};
        index->largest_packet = MAX(index->largest_packet, packet->size);
    }
    for (size_t frame = 0; frame < shown->count; frame++)
        packets[shown->items[frame].packet].frame = (int32_t)frame;
    index->packets = packets;
}

static void fill_keys(const scan *found, const shown_list *shown, asset *made, media_index *index)
{
    ARRAY(index_key) keys = {0};
    for (size_t frame = 0; frame < shown->count; frame++) {
        int32_t key = shown->items[frame].key;
        const scanned_packet *packet = &found->packets.items[key];
        bool by_decoding_time = packet->decoded_at != AV_NOPTS_VALUE &&
                                !(index->container->flags & AVFMT_SEEK_TO_PTS) &&
                                !strstr(index->container->name, "matroska");
        if (frame == 0 || key != ARRAY_LAST(keys).packet)
            ARRAY_PUSH(keys,
                       (index_key){by_decoding_time ? packet->decoded_at : packet->shown_at, key, (int32_t)frame});
        index->longest_group = MAX(index->longest_group, (int32_t)frame + 1 - ARRAY_LAST(keys).first_frame);
    }
    size_t size = keys.count * sizeof *keys.items;
    index->keys = memcpy(shared_attach(made, size), keys.items, size);
    index->key_count = (int32_t)keys.count;
    ARRAY_FREE(keys);
}

/* A decoder that is not told how many frames to hold back drops some while it finds out. */
static int reorder_depth(const media_index *index)
{
    int depth = 0;
    for (int32_t i = 0; i < index->packet_count; i++) {
        int32_t frame = index->packets[i].frame;
        int ahead = 0;
        for (int32_t earlier = MAX(i - MAX_REORDER, 0); earlier < i && frame != NO_FRAME; earlier++)
            ahead += index->packets[earlier].frame > frame;
        depth = MAX(depth, ahead);
    }
    return depth;
}

static void fill_timing(scan *found, const shown_list *shown, asset *made)
{
    int64_t *times = memory_zeroed(shown->count * sizeof *times);
    for (size_t i = 0; i < shown->count; i++)
        times[i] = shown->items[i].at;
    AVRational tick = found->video->time_base;
    found->video_start = (double)times[0] * av_q2d(tick);
    timing_fill(made, &(timing_desc){.times = times,
                                     .count = (int64_t)shown->count,
                                     .last_duration = found->packets.items[ARRAY_LAST(*shown).packet].duration,
                                     .tick = rational_make(tick.num, tick.den),
                                     .stated_rate = stated_rate(found->video)});
    free(times);
}

static bool check_length(const scan *found, const shown_list *shown, scrim_status *status)
{
    if (shown->count == 0)
        return status_fail(status, "it has no pictures that can be shown");
    shown_packet last = ARRAY_LAST(*shown);
    double ticks = (double)last.at - (double)shown->items[0].at + (double)found->packets.items[last.packet].duration;
    return ticks * av_q2d(found->video->time_base) < MAX_MEDIA_SECONDS ||
           status_fail(status, "its timestamps are damaged: it claims to last for months");
}

bool scan_to_index(scan *found, asset *made, media_index *index, scrim_status *status)
{
    shown_list shown = {0};
    if (found->packets.count > 0) {
        index->counted = make_up_times(found);
        settle_keys(found);
        list_shown(found, &shown);
    }
    bool usable = check_length(found, &shown, status);
    if (usable) {
        fill_packets(found, &shown, made, index);
        fill_keys(found, &shown, made, index);
        fill_timing(found, &shown, made);
        const AVCodecDescriptor *codec = avcodec_descriptor_get(index->parameters->codec_id);
        index->access = found->direct ? ACCESS_DIRECT : ACCESS_DEMUXED;
        index->independent = (codec->props & AV_CODEC_PROP_INTRA_ONLY) && index->key_count == made->frame_count;
        index->parameters->video_delay = MAX(index->parameters->video_delay, reorder_depth(index));
    }
    ARRAY_FREE(shown);
    return usable;
}
