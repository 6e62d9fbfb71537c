/* MIDI messages: for behaviours, as timecode, and as show control. */
#include "wired.h"

#include "ecs/names.h"
#include "midi/mtc.h"

static void take(wired *self, const uint8_t *bytes, size_t size)
{
    const scrim_world *world = ecs_run_world_snapshot(show_run_world(self->show->run));
    message time = {MESSAGE_TIMECODE, .host = "desk"};
    msc_command command;
    gate_hear(&self->into, message_create(&(message){MESSAGE_MIDI, .bytes = bytes, .size = size, .host = "desk"}));
    if (mtc_decode(self->context, bytes, size, &time.reading) == MIDI_READ)
        gate_hear(&self->into, message_create(&time));
    if (msc_read(bytes, size, &command) == MIDI_READ)
        msc_obey(world, GET(world, ecs_name_find(world, "show"), msc), &command, &self->into);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    wired_run((wired){.take = take, .context = &(mtc_decoder){0}}, data, size);
    return 0;
}
