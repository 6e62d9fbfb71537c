/* The only place where FFmpeg is given an address. */
#pragma once

#include <libavformat/avformat.h>

#include "live/lifeline.h"

#define NETWORK_CONNECT_NS (10 * NS_PER_SECOND)
#define NETWORK_SILENCE_NS (5 * NS_PER_SECOND)

/* Connects to the lifeline's address, or waits there for the other end. Not for RTSP, which its demuxer opens. */
AVIOContext *network_open(lifeline *line, bool sending, scrim_status *status);
/* The name of the one container that the protocol carries. Nothing is guessed from what arrives. */
const char *network_container(const stream_address *address);

/* Explains an FFmpeg error on a connection that had been made, and returns false. */
bool network_fail(scrim_status *status, int error, const char *if_timed_out);
