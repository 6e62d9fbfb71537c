#include "dmx/merger.h"

#include <string.h>

#include "base/thread.h"

#define SACN_TIMEOUT_NS (2500 * NS_PER_MS)
#define ARTNET_TIMEOUT_NS (10 * NS_PER_SECOND)

/* A packet numbered less than this far behind the last came late. Further behind, its source has started again. */
enum { REORDERED_WITHIN = 20 };

static protocol protocol_of(const dmx_packet *packet)
{
    return packet->is_sacn ? PROTOCOL_SACN : PROTOCOL_ARTNET;
}

static void tell(const dmx_merger *self, gate *into, int universe, protocol from)
{
    int priority = -1;
    ARRAY_EACH (each, *self)
        if (each->last.universe == universe)
            priority = MAX(priority, each->last.priority);
    uint8_t levels[DMX_CHANNELS] = {0};
    size_t count = 0;
    ARRAY_EACH (each, *self) {
        if (each->last.universe != universe || each->last.priority != priority)
            continue;
        count = MAX(count, each->last.count);
        for (size_t i = 0; i < each->last.count; i++)
            levels[i] = MAX(levels[i], each->levels[i]);
    }
    gate_hear(into, message_create(&(message){MESSAGE_DMX, .bytes = levels, .size = count, .universe = universe}));
    gate_flush(into, from);
}

static void forget(dmx_merger *self, gate *into, dmx_source *source)
{
    dmx_packet last = source->last;
    ARRAY_SWAP_REMOVE(*self, source - self->items);
    tell(self, into, last.universe, protocol_of(&last));
}

static dmx_source *source_of(const dmx_merger *self, const dmx_packet *packet)
{
    ARRAY_EACH (each, *self)
        if (each->last.universe == packet->universe && each->last.is_sacn == packet->is_sacn &&
            memcmp(each->last.source, packet->source, sizeof packet->source) == 0)
            return each;
    return NULL;
}

/* Some Art-Net senders give every packet the same number. */
static bool is_late(const dmx_packet *packet, const dmx_packet *last)
{
    int behind = (last->sequence - packet->sequence) & 0xFF;
    return packet->sequence >= 0 && last->sequence >= 0 && behind < REORDERED_WITHIN && (behind || packet->is_sacn);
}

void dmx_merge(dmx_merger *self, gate *into, dmx_packet_kind kind, const dmx_packet *packet, int64_t now_ns)
{
    dmx_source *source = source_of(self, packet);
    if (source ? is_late(packet, &source->last) : kind == DMX_LEVELS && self->count == DMX_MOST_SOURCES) {
        into->tallies[protocol_of(packet)].dropped++;
        return;
    }
    if (kind == DMX_TERMINATED) {
        if (source)
            forget(self, into, source);
        return;
    }
    if (!source) {
        ARRAY_RESERVE(*self, self->count + 1);
        source = &self->items[self->count++];
    }
    source->last = *packet;
    source->lost_at_ns = now_ns + (packet->is_sacn ? SACN_TIMEOUT_NS : ARTNET_TIMEOUT_NS);
    memcpy(source->levels, packet->levels, packet->count);
    tell(self, into, packet->universe, protocol_of(packet));
}

void dmx_merger_expire(dmx_merger *self, gate *into, int64_t now_ns)
{
    for (size_t i = self->count; i--;)
        if (now_ns >= self->items[i].lost_at_ns)
            forget(self, into, &self->items[i]);
}
