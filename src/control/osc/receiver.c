#include "osc/receiver.h"

#include <string.h>

#include "base/shared.h"
#include "base/text.h"
#include "base/thread.h"
#include "osc/addresses.h"
#include "show/behaviours.h"

void osc_receiver_finish(osc_receiver *self)
{
    osc_parts_clear(&self->waiting);
    ARRAY_FREE(self->waiting);
    ARRAY_FREE(self->arrived);
}

/* Takes over the messages. */
static void let_in(gate *into, const osc_part *parts, size_t count)
{
    if (!count)
        return;
    const scrim_world *world = into->show.snapshot(into->show.context);
    for (size_t i = 0; i < count; i++) {
        const message *heard = parts[i].content;
        show_input input;
        scrim_status status;
        osc_meaning meaning = osc_interpret(world, heard, &input, &status);
        if (meaning == OSC_INPUT) {
            gate_add(into, input);
        } else if (meaning == OSC_NOTHING) {
            traffic_explain(&into->seen, "it is a button being released, or a status");
        } else if (meaning == OSC_UNKNOWN && behaviours_await_osc(world, heard->address)) {
            traffic_explain(&into->seen, "a behaviour has this address, but wants other arguments");
        } else {
            complain(&into->complaints, "osc: %.120s: %s", heard->address, status.message);
            if (text_starts_with(heard->address, "/scrim/"))
                traffic_explain(&into->seen, "%s", status.message);
        }
        gate_hear(into, heard);
    }
    shared_release(world);
    gate_flush(into, PROTOCOL_OSC);
}

static void put_off(osc_receiver *self, osc_part part)
{
    osc_parts *waiting = &self->waiting;
    ARRAY_PUSH(*waiting, part);
    size_t at = waiting->count - 1;
    for (; at && waiting->items[at - 1].due > part.due; at--)
        waiting->items[at] = waiting->items[at - 1];
    waiting->items[at] = part;
}

void osc_receive(osc_receiver *self, gate *into, const uint8_t *bytes, size_t size, osc_moment now)
{
    if (!osc_packet_read(bytes, size, &self->arrived)) {
        gate_reject(into, PROTOCOL_OSC, bytes, size);
        return;
    }
    bool has_room = self->waiting.count < OSC_MOST_WAITING, dropped = false;
    size_t at_once = 0;
    ARRAY_EACH (each, self->arrived) {
        double ahead = each->due - now.tag;
        if (ahead > OSC_FURTHEST_SECONDS)
            complain(&into->complaints,
                     "osc: a bundle for more than %d seconds from now acts at once; is its sender's clock right?",
                     OSC_FURTHEST_SECONDS);
        if (ahead <= 0 || ahead > OSC_FURTHEST_SECONDS) {
            self->arrived.items[at_once++] = *each;
        } else if (has_room) {
            put_off(self, (osc_part){each->content, (double)now.ns / NS_PER_SECOND + ahead});
        } else {
            shared_release(each->content);
            dropped = true;
        }
    }
    into->tallies[PROTOCOL_OSC].dropped += dropped;
    let_in(into, self->arrived.items, at_once);
    self->arrived.count = 0;
}

int64_t osc_receiver_catch_up(osc_receiver *self, gate *into, int64_t now_ns)
{
    osc_parts *waiting = &self->waiting;
    size_t due = 0;
    while (due < waiting->count && waiting->items[due].due * NS_PER_SECOND <= (double)now_ns)
        due++;
    if (due) {
        let_in(into, waiting->items, due);
        waiting->count -= due;
        memmove(waiting->items, waiting->items + due, waiting->count * sizeof *waiting->items);
    }
    return waiting->count ? (int64_t)(waiting->items[0].due * NS_PER_SECOND) : INT64_MAX;
}
