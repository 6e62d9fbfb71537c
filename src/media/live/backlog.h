/* Packets on their way from a receiver's reading thread to its decoding one. Reading never waits for decoding: if that
 * falls behind, it is made to jump to a newer keyframe. */
#pragma once

#include "base/thread.h"
#include "libav.h"

/* How packets are coded: a shared block. Another block means that the decoder must start afresh. */
typedef struct packet_coding {
    AVCodecParameters *parameters;
} packet_coding;

packet_coding *packet_coding_create(void);

enum { BACKLOG_PACKETS = 512, BACKLOG_BYTES = 64 << 20 };
#define BACKLOG_LATE_NS (100 * NS_PER_MS)

typedef struct backlog_entry {
    AVPacket *packet;
    const packet_coding *coding;
    int64_t arrived_ns;
} backlog_entry;

typedef struct backlog {
    monitor guard;
    backlog_entry entries[BACKLOG_PACKETS];
    size_t first, count, bytes;
    bool needs_key, closed;
} backlog;

void backlog_init(backlog *self);
void backlog_finish(backlog *self);

/* Takes the packet's contents, and returns how many packets that made it drop. */
int backlog_put(backlog *self, AVPacket *packet, const packet_coding *coding, int64_t now_ns);
/* Drops what waits, and ends backlog_take(). */
void backlog_close(backlog *self);
/* Waits for a packet, and returns a reference to its coding; null once closed. */
const packet_coding *backlog_take(backlog *self, AVPacket *packet);
