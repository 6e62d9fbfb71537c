#include "dmx/receiver.h"

#include <string.h>
#include <unistd.h>

#include "base/thread.h"

/* Answers are far larger than a poll, so their number is bounded. */
enum { MOST_REPLIES = 64 };
#define REPLY_PAUSE_NS (100 * NS_PER_MS)

static struct in_addr address_seen_by(const net_address *other, const net_address *home)
{
    net_address own = *home;
    int probe = own.v4.sin_addr.s_addr == INADDR_ANY ? socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0) : -1;
    if (probe >= 0) {
        if (connect(probe, &other->any, sizeof other->v4) == 0)
            getsockname(probe, &own.any, &(socklen_t){sizeof own.v4});
        close(probe);
    }
    return own.v4.sin_addr;
}

static void answer_poll(dmx_inlet *self, const wants *wanted, const net_address *home, const datagram *poll)
{
    if (home->any.sa_family != AF_INET || clock_now_ns() < self->next_reply_ns)
        return;
    self->next_reply_ns = clock_now_ns() + REPLY_PAUSE_NS;
    struct in_addr own = address_seen_by(&poll->sender, home);
    int number = 0;
    ARRAY_EACH (universe, wanted->universes) {
        if (*universe > ARTNET_LAST_UNIVERSE || number == MOST_REPLIES)
            continue;
        uint8_t reply[ARTNET_REPLY_BYTES];
        artnet_write_reply(reply, (const uint8_t *)&own, *universe, ++number);
        sendto(poll->through->socket, reply, sizeof reply, 0, &poll->sender.any, sizeof poll->sender.v4);
    }
}

void dmx_receive(dmx_inlet *self, gate *into, const wants *wanted, const net_address *home, const datagram *arrived)
{
    protocol speaks = arrived->through->at.speaks;
    dmx_packet packet;
    dmx_packet_kind kind = (speaks == PROTOCOL_SACN ? sacn_read : artnet_read)(arrived->bytes, arrived->size, &packet);
    if (kind == DMX_MALFORMED)
        gate_reject(into, speaks, arrived->bytes, arrived->size);
    if (kind == DMX_POLL)
        answer_poll(self, wanted, home, arrived);
    if (kind != DMX_LEVELS && kind != DMX_TERMINATED)
        return;
    if (!packet.is_sacn && arrived->sender.any.sa_family == AF_INET)
        memcpy(packet.source, &arrived->sender.v4.sin_addr, sizeof(struct in_addr));
    else if (!packet.is_sacn)
        memcpy(packet.source, &arrived->sender.v6.sin6_addr, sizeof(struct in6_addr));
    dmx_merge(&self->sources, into, kind, &packet, clock_now_ns());
}
