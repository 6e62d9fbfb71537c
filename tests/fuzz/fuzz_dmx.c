/* Packets of sACN and Art-Net. */
#include "wired.h"

#include "dmx/merger.h"

static void take(wired *self, const uint8_t *bytes, size_t size)
{
    dmx_packet packet;
    const dmx_packet_kind kind = (size && *bytes == 'A' ? artnet_read : sacn_read)(bytes, size, &packet);
    if (kind == DMX_LEVELS || kind == DMX_TERMINATED)
        dmx_merge(self->context, &self->into, kind, &packet, self->now_ns);
    dmx_merger_expire(self->context, &self->into, self->now_ns);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    dmx_merger sources = {0};
    wired_run((wired){.take = take, .context = &sources}, data, size);
    ARRAY_FREE(sources);
    return 0;
}
