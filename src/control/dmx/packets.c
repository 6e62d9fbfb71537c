#include "dmx/packets.h"

#include <string.h>

#include "bytes.h"
#include "show/control.h"

enum { ARTNET_POLL = 0x2000, ARTNET_POLL_REPLY = 0x2100, ARTNET_DMX = 0x5000, ARTNET_PORT = 6454 };
enum { ARTNET_LEVELS_AT = 18, USUAL_PRIORITY = 100 };

static const char artnet_mark[8] = "Art-Net";

dmx_packet_kind artnet_read(const uint8_t *bytes, size_t size, dmx_packet *packet)
{
    if (size < 12 || memcmp(bytes, artnet_mark, sizeof artnet_mark) != 0)
        return DMX_MALFORMED;
    int operation = bytes[8] | bytes[9] << 8;
    if (operation != ARTNET_DMX)
        return operation == ARTNET_POLL ? DMX_POLL : DMX_IGNORED;
    if (size < ARTNET_LEVELS_AT)
        return DMX_MALFORMED;
    *packet = (dmx_packet){.universe = bytes[14] | bytes[15] << 8,
                           .priority = USUAL_PRIORITY,
                           .sequence = bytes[12] ? bytes[12] : -1,
                           .levels = bytes + ARTNET_LEVELS_AT,
                           .count = bytes_16(bytes + 16)};
    bool good = packet->universe <= ARTNET_LAST_UNIVERSE && packet->count && packet->count <= DMX_CHANNELS &&
                packet->count <= size - ARTNET_LEVELS_AT;
    return good ? DMX_LEVELS : DMX_MALFORMED;
}

void artnet_write_reply(uint8_t reply[ARTNET_REPLY_BYTES], const uint8_t address[4], int universe, int number)
{
    enum { ADDRESS = 10, PORT = 14, NET = 18, SUBNET = 19, MAKER = 21, SHORT_NAME = 26, LONG_NAME = 44 };
    enum {
        PORT_COUNT = 173,
        PORT_TYPE = 174,
        OUTPUT = 190,
        STYLE = 200,
        BOUND_ADDRESS = 207,
        NUMBER = 211,
        ABLE = 212
    };
    enum { UNKNOWN_MAKER = 0xFF, TAKES_DMX = 0x80, MEDIA_SERVER = 2, LONG_UNIVERSES = 0x08 };
    static const char name[] = "Scrim";
    memset(reply, 0, ARTNET_REPLY_BYTES);
    memcpy(reply, artnet_mark, sizeof artnet_mark);
    memcpy(reply + ADDRESS, address, 4);
    memcpy(reply + BOUND_ADDRESS, address, 4);
    memcpy(reply + SHORT_NAME, name, sizeof name);
    memcpy(reply + LONG_NAME, name, sizeof name);
    reply[9] = ARTNET_POLL_REPLY >> 8;
    reply[PORT] = ARTNET_PORT & 0xFF;
    reply[PORT + 1] = ARTNET_PORT >> 8;
    reply[NET] = (uint8_t)(universe >> 8);
    reply[SUBNET] = universe >> 4 & 0xF;
    reply[OUTPUT] = universe & 0xF;
    reply[MAKER] = UNKNOWN_MAKER;
    reply[PORT_COUNT] = 1;
    reply[PORT_TYPE] = TAKES_DMX;
    reply[STYLE] = MEDIA_SERVER;
    reply[NUMBER] = (uint8_t)number;
    reply[ABLE] = LONG_UNIVERSES;
}

dmx_packet_kind sacn_read(const uint8_t *bytes, size_t size, dmx_packet *packet)
{
    enum { ROOT_VECTOR = 18, SOURCE = 22, FRAMING_VECTOR = 40, PRIORITY = 108, SEQUENCE = 111, OPTIONS = 112 };
    enum { UNIVERSE = 113, DMP_VECTOR = 117, VALUE_COUNT = 123, START_CODE = 125, LEVELS = 126 };
    enum { ROOT_DATA = 4, ROOT_EXTENDED = 8, FRAMING_DATA = 2, PREVIEW = 0x80, TERMINATED = 0x40, TOP_PRIORITY = 200 };
    static const uint8_t mark[16] = "\0\x10\0\0ASC-E1.17";
    static const uint8_t set_from_first_channel[6] = {0x02, 0xA1, 0, 0, 0, 1};

    if (size < FRAMING_VECTOR + 4 || memcmp(bytes, mark, sizeof mark) != 0)
        return DMX_MALFORMED;
    if (bytes_32(bytes + ROOT_VECTOR) == ROOT_EXTENDED)
        return DMX_IGNORED;
    if (size < LEVELS || bytes_32(bytes + ROOT_VECTOR) != ROOT_DATA ||
        bytes_32(bytes + FRAMING_VECTOR) != FRAMING_DATA ||
        memcmp(bytes + DMP_VECTOR, set_from_first_channel, sizeof set_from_first_channel) != 0)
        return DMX_MALFORMED;
    *packet = (dmx_packet){.universe = bytes_16(bytes + UNIVERSE),
                           .priority = bytes[PRIORITY],
                           .sequence = bytes[SEQUENCE],
                           .is_sacn = true,
                           .levels = bytes + LEVELS,
                           .count = (size_t)bytes_16(bytes + VALUE_COUNT) - 1};
    memcpy(packet->source, bytes + SOURCE, sizeof packet->source);
    if (!packet->universe || packet->universe > DMX_LAST_UNIVERSE || packet->priority > TOP_PRIORITY ||
        packet->count > DMX_CHANNELS || packet->count > size - LEVELS)
        return DMX_MALFORMED;
    if (bytes[OPTIONS] & PREVIEW)
        return DMX_IGNORED;
    if (bytes[OPTIONS] & TERMINATED)
        return DMX_TERMINATED;
    return bytes[START_CODE] || !packet->count ? DMX_IGNORED : DMX_LEVELS;
}
