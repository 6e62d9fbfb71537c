/* OSC packets. */
#include "wired.h"

#include "osc/receiver.h"

static void take(wired *self, const uint8_t *bytes, size_t size)
{
    osc_receive(self->context, &self->into, bytes, size, (osc_moment){self->now_ns, (double)self->now_ns / 1e9});
    osc_receiver_catch_up(self->context, &self->into, self->now_ns);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    osc_receiver receiver = {0};
    wired_run((wired){.take = take, .context = &receiver}, data, size);
    osc_receiver_finish(&receiver);
    return 0;
}
