/* Runs the messages of an input through a gate and into the busy show, with a tick after each. */
#pragma once

#include "kit.h"

#include "gate.h"

typedef struct wired {
    fuzz_show *show;
    gate into;
    void (*take)(struct wired *self, const uint8_t *bytes, size_t size);
    void *context;
    int64_t now_ns;
} wired;

static inline bool wired_take(void *context, const uint8_t *bytes, size_t size)
{
    wired *self = context;
    self->take(self, bytes, size);
    gate_flush(&self->into, PROTOCOL_OSC);
    fuzz_show_tick(self->show);
    gate_renew(&self->into);
    self->now_ns += 700000000;
    return true;
}

static inline void wired_run(wired self, const uint8_t *data, size_t size)
{
    self.show = fuzz_busy_show();
    self.into.show = (control_show){fuzz_show_snapshot, fuzz_show_send, self.show};
    fuzz_each_message(data, size, wired_take, &self);
    gate_finish(&self.into);
}
