#include "behaviours/flow.h"

#include "show/schedule.h"

void tether_tie(const scrim_world *run, tether *self)
{
    self->timeline = timeline_named(run, self->timeline);
    self->tied = true;
    const transport *state = GET(run, self->timeline, transport);
    self->loose |= !state;
    self->epoch = state ? state->epoch : 0;
    self->began_paused = state && state->state == TRANSPORT_PAUSED;
}

tether_state tether_follow(const scrim_world *run, tether *self)
{
    if (self->loose)
        return TETHER_RUNS;
    const transport *state = GET(run, self->timeline, transport);
    if (!state || state->epoch != self->epoch || (self->parked && !state->at_break))
        return TETHER_CUT;
    bool paused = state->state == TRANSPORT_PAUSED;
    self->began_paused &= paused;
    return paused && !self->began_paused ? TETHER_HELD : TETHER_RUNS;
}
