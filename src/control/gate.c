#include "gate.h"

const char *const protocol_names[PROTOCOL_COUNT] = {"osc", "udp", "artnet", "sacn", "midi", "ltc"};

void gate_finish(gate *self)
{
    traffic_finish(&self->seen);
    ARRAY_FREE(self->batch);
}

void gate_add(gate *self, show_input input)
{
    input.outside = true;
    ARRAY_PUSH(self->batch, input);
}

void gate_hear(gate *self, const message *heard)
{
    const bool is_command = self->batch.count && ARRAY_LAST(self->batch).kind != INPUT_MESSAGE;
    gate_add(self, (show_input){INPUT_MESSAGE, .heard = traffic_note(&self->seen, heard, is_command)});
}

void gate_reject(gate *self, protocol from, const uint8_t *bytes, size_t size)
{
    self->tallies[from].malformed++;
    traffic_note_malformed(&self->seen, protocol_names[from], bytes, size);
}

static bool has_command(const gate *self)
{
    ARRAY_EACH (each, self->batch)
        if (each->kind == INPUT_TRANSPORT || each->kind == INPUT_PANIC || each->kind == INPUT_ARM)
            return true;
    return false;
}

void gate_flush(gate *self, protocol from)
{
    size_t count = self->batch.count;
    if (!count)
        return;
    bool allowed = has_command(self) ? atomic_fetch_add(&self->commands[from], count) < GATE_COMMANDS_PER_TICK
                                     : atomic_fetch_add(&self->others[from], count) < GATE_OTHERS_PER_TICK;
    for (size_t i = 0; !allowed && i < count; i++)
        show_input_finish(&self->batch.items[i]);
    const bool dropped = !allowed || !self->show.send(self->show.context, self->batch.items, count);
    traffic_flush(&self->seen, protocol_names[from], dropped);
    if (dropped) {
        self->tallies[from].dropped++;
        complain(&self->complaints, "%s: more arrives than a frame can take, so some is dropped", protocol_names[from]);
    }
    self->batch.count = 0;
}

void gate_renew(gate *self)
{
    for (protocol each = 0; each < PROTOCOL_COUNT; each++)
        self->commands[each] = self->others[each] = 0;
}
