/* The packets of Art-Net 4 and of sACN (ANSI E1.31). */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum dmx_packet_kind {
    DMX_MALFORMED,
    DMX_IGNORED, /* sound, but not live levels: a preview, another start code, synchronisation or discovery */
    DMX_LEVELS,
    DMX_TERMINATED, /* the source has stopped sending that universe */
    DMX_POLL,       /* an Art-Net controller asks who is there */
} dmx_packet_kind;

typedef struct dmx_packet {
    uint8_t source[16]; /* Art-Net has no id, so its sender's address is put here afterwards */
    int universe, priority;
    int sequence; /* -1 if the source does not count */
    bool is_sacn;
    const uint8_t *levels; /* inside the packet */
    size_t count;
} dmx_packet;

dmx_packet_kind artnet_read(const uint8_t *bytes, size_t size, dmx_packet *packet);
dmx_packet_kind sacn_read(const uint8_t *bytes, size_t size, dmx_packet *packet);

enum { ARTNET_REPLY_BYTES = 239, ARTNET_LAST_UNIVERSE = 32767 };

/* The answer to a poll that says that we, at an IPv4 address, take one universe. `number` counts answers from 1. */
void artnet_write_reply(uint8_t reply[ARTNET_REPLY_BYTES], const uint8_t address[4], int universe, int number);
