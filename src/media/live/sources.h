/* Where a receiver's packets come from. Each of these opens the lifeline's address, and hands over video packets until
 * it fails, the sink refuses one, or the lifeline gives up. It then closes it, and has filled in the status. */
#pragma once

#include "live/backlog.h"
#include "live/lifeline.h"

typedef struct packet_sink {
    /* Takes the packet's contents. */
    bool (*take)(void *context, AVPacket *packet, const packet_coding *coding, scrim_status *status);
    void *context;
} packet_sink;

void demuxer_run(lifeline *line, packet_sink sink, scrim_status *status);
void camera_run(lifeline *line, const camera_mode *mode, packet_sink sink, scrim_status *status);
