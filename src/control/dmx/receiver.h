/* Takes Art-Net and sACN packets into the show. */
#pragma once

#include "dmx/merger.h"
#include "net/listeners.h"

/* Its zero value is empty. */
typedef struct dmx_inlet {
    dmx_merger sources;
    int64_t next_reply_ns;
} dmx_inlet;

typedef struct datagram {
    const listener *through;
    net_address sender;
    const uint8_t *bytes;
    size_t size;
} datagram;

/* An Art-Net poll is answered with the universes that the show wants, as a desk sends only to those who name them. */
void dmx_receive(dmx_inlet *self, gate *into, const wants *wanted, const net_address *home, const datagram *arrived);
