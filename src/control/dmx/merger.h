/* Makes one frame of a universe out of all who send it: the highest priority wins, and among equals each channel's
 * highest level. A universe that nobody sends any more gives one frame with no levels. */
#pragma once

#include "dmx/packets.h"
#include "gate.h"
#include "show/control.h"

enum { DMX_MOST_SOURCES = 1024 };

typedef struct dmx_source {
    dmx_packet last; /* its `levels` are void */
    int64_t lost_at_ns;
    uint8_t levels[DMX_CHANNELS];
} dmx_source;

/* Its zero value is empty. Free it as an array. */
typedef ARRAY(dmx_source) dmx_merger;

/* `kind` is DMX_LEVELS or DMX_TERMINATED. */
void dmx_merge(dmx_merger *self, gate *into, dmx_packet_kind kind, const dmx_packet *packet, int64_t now_ns);
/* Forgets the sources that have been silent for too long. */
void dmx_merger_expire(dmx_merger *self, gate *into, int64_t now_ns);
