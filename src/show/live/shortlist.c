#include "shortlist.h"

#include "base/memory.h"

static bool are_alike(const clip_start *a, const clip_start *b)
{
    return a->time.source == b->time.source && a->time.num == b->time.num && a->time.den == b->time.den &&
           clip_time_frame(&a->time, a->ticks) == clip_time_frame(&b->time, b->ticks) &&
           clip_time_frame(&a->time, a->ticks + 1) == clip_time_frame(&b->time, b->ticks + 1);
}

void shortlist_offer(shortlist *self, const clip_start *start)
{
    size_t at = 0; /* the place that is given up: that of its like, or else a new one, or else the last */
    while (at < self->count && !are_alike(&self->starts[at], start))
        at++;
    at = MIN(at, (size_t)SHORTLIST_ROOM - 1);
    if (at == self->count)
        self->count++;
    else if (self->starts[at].due_seconds <= start->due_seconds)
        return;
    for (; at > 0 && self->starts[at - 1].due_seconds > start->due_seconds; at--)
        self->starts[at] = self->starts[at - 1];
    self->starts[at] = *start;
}

void shortlist_cut(shortlist *self, size_t count)
{
    while (self->count > count && self->starts[self->count - 1].due_seconds > self->starts[count - 1].due_seconds)
        self->count--;
}
