#include "windows/frame_box.h"

#include "base/shared.h"
#include "show/schedule.h"

enum { FRESH = 4 };

void frame_box_init(frame_box *self)
{
    *self = (frame_box){.filling = 0, .reading = 1};
    atomic_init(&self->between, 2);
}

static void clear(frame_set *set)
{
    ARRAY_EACH (each, set->views)
        shared_release(each->shown);
    set->views.count = 0;
}

void frame_box_finish(frame_box *self)
{
    for (size_t i = 0; i < COUNT_OF(self->sets); i++) {
        clear(&self->sets[i]);
        ARRAY_FREE(self->sets[i].views);
    }
}

void frame_box_put(frame_box *self, const show_run *run, const view_picture *views, size_t count)
{
    frame_set *set = &self->sets[self->filling];
    for (size_t i = 0; i < count; i++)
        ARRAY_PUSH(set->views, (view_picture){views[i].view, shared_retain(views[i].shown)});
    transport_state state = GET(show_run_world(run), show_root(show_run_world(run)), transport)->state;
    set->moving = state == TRANSPORT_PLAYING || state == TRANSPORT_PARKED;
    self->filling = atomic_exchange(&self->between, self->filling | FRESH) & ~FRESH;
    clear(&self->sets[self->filling]);
}

bool frame_box_take(frame_box *self)
{
    if (!(atomic_load(&self->between) & FRESH))
        return false;
    self->reading = atomic_exchange(&self->between, self->reading) & ~FRESH;
    return true;
}

const frame_set *frame_box_current(const frame_box *self)
{
    return &self->sets[self->reading];
}
