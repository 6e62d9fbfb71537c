/* The transport's state machine.
 *
 *   stopped --play, GO, cue--> playing --reaches a break--> parked --GO, cue--> playing
 *   playing, parked --pause--> paused --play--> playing, or parked again
 *   playing --reaches the end--> ended, stopped, or frame 0 */
#include "show/transport.h"

#include <math.h>

#include "show/report.h"
#include "time/dissolves.h"

/* A clock that is chased may gain this many frames on a tick before it counts as a jump. */
enum { MOST_FRAMES_FOLLOWED = 4 };

const char *const transport_state_names[] = {"stopped", "playing", "paused", "parked", "ended", NULL};

const scrim_component_desc transport_desc = SCRIM_COMPONENT(transport, .name = "scrim.transport", .passing = true);
const scrim_component_desc held_desc = SCRIM_COMPONENT(held, .name = "scrim.held", .passing = true);

typedef struct machine {
    scrim_world *run;
    scrim_entity line;
    transport *now;
    const timeline *settings;
    int64_t duration;
} machine;

static bool machine_of(scrim_world *run, scrim_entity line, machine *self)
{
    *self = (machine){run, line, MODIFY(run, line, transport), GET(run, line, timeline), timeline_duration(run, line)};
    return self->now && self->settings;
}

int64_t transport_held(const scrim_world *run, const transport *state, scrim_entity subject)
{
    const held *own = GET(run, subject, held);
    return own && own->epoch == state->epoch ? own->ticks : 0;
}

void transport_set_held(scrim_world *run, const transport *state, scrim_entity subject, int64_t ticks)
{
    held *own = ADD(run, subject, held);
    if (own)
        *own = (held){ticks, state->epoch};
}

typedef struct holding {
    const machine *self;
    int64_t ticks;
} holding;

static void hold_layer(void *context, const tree_entry *entry)
{
    const holding *more = context;
    scrim_world *run = more->self->run;
    scrim_entity entity = {entry->value};
    if (GET(run, entity, layer)->section == SECTION_NORMAL)
        transport_set_held(run, more->self->now, entity, transport_held(run, more->self->now, entity) + more->ticks);
}

static void hold_active_layers(const machine *self, int64_t ticks)
{
    int64_t frame = self->now->frame;
    if (ticks)
        schedule_visit_layers(self->run, self->line, frame, frame + 1, hold_layer, &(holding){self, ticks});
}

/* The frame that this tick will show if it plays. */
static int64_t next_frame(const transport *now)
{
    return now->frame + !now->placed;
}

static bool is_past_end(const machine *self, int64_t frame)
{
    return frame >= self->duration && (!self->now->endless || self->settings->end == TIMELINE_LOOP);
}

static mark next_break(const machine *self)
{
    mark next = schedule_break_from(self->run, self->line, self->now->frame + 1);
    return is_past_end(self, next.frame - 1) ? (mark){0} : next;
}

static bool is_before_break(const machine *self)
{
    mark next = next_break(self);
    return self->now->at_break || (next.entity.bits && next.frame == self->now->frame + 1);
}

static void place(const machine *self, int64_t frame, transport_state state)
{
    self->now->frame = frame;
    self->now->state = state;
    self->now->at_break = state == TRANSPORT_PARKED;
    self->now->placed = true;
    self->now->unplayed = false;
}

static void jump(const machine *self, int64_t frame, transport_state state)
{
    self->now->epoch++;
    self->now->crossed_from = self->now->crossed_to = 0;
    place(self, frame, state);
}

static void cross(const machine *self, int64_t from, int64_t frame)
{
    transport *now = self->now;
    now->crossed_from = now->crossed_from < now->crossed_to ? now->crossed_from : from;
    now->crossed_to = frame + 1;
}

static void stop(const machine *self)
{
    dissolves_clear(self->run, self->line);
    jump(self, 0, TRANSPORT_STOPPED);
}

/* Plays on to a later frame, or to whatever the end of the timeline brings. */
static void play_to(const machine *self, int64_t frame)
{
    if (!is_past_end(self, frame)) {
        cross(self, self->now->frame + 1, frame);
        place(self, frame, TRANSPORT_PLAYING);
    } else if (self->settings->end == TIMELINE_LOOP) {
        jump(self, 0, TRANSPORT_PLAYING);
        cross(self, 0, 0);
    } else if (self->settings->end == TIMELINE_STOP) {
        stop(self);
    } else {
        place(self, self->duration - 1, TRANSPORT_ENDED);
    }
}

static void take_break(const machine *self, int64_t frame, int64_t fade)
{
    int64_t would_show = next_frame(self->now);
    dissolves_begin(self->run, self->line, self->now, would_show, fade);
    hold_active_layers(self, MIN(would_show - frame, 0)); /* so that those that span the break do not skip */
    play_to(self, frame);
}

/* The earliest break whose dissolve would still be seen at `frame`, had nobody waited; `frame + 1` if there is none. */
static int64_t first_dissolving_break(const machine *self, int64_t frame)
{
    int64_t first = frame + 1;
    for (int count = 0; count < MOST_OLD_PICTURES; count++) {
        mark before = schedule_break_before(self->run, self->line, first);
        if (before.frame < 1 || before.frame + schedule_fade_at(self->run, self->line, before.frame) <= frame)
            break;
        first = before.frame;
    }
    return first;
}

static void seek(const machine *self, int64_t frame, transport_state state)
{
    frame = MAX(frame, 0);
    if (is_past_end(self, frame))
        frame = self->now->endless ? frame % self->duration : self->duration - 1;
    dissolves_clear(self->run, self->line);
    jump(self, frame, state);
    self->now->unplayed = state == TRANSPORT_PAUSED;
    if (state == TRANSPORT_PLAYING)
        cross(self, frame, frame);
    for (int64_t at = first_dissolving_break(self, frame); at <= frame;) {
        transport before = {.state = TRANSPORT_PLAYING, .frame = at - 1, .epoch = self->now->epoch};
        dissolves_begin(self->run, self->line, &before, at, schedule_fade_at(self->run, self->line, at));
        mark next = schedule_break_from(self->run, self->line, at + 1);
        int64_t until = next.entity.bits ? MIN(next.frame, frame + 1) : frame + 1;
        dissolves_advance(self->run, self->line, until - at);
        at = until;
    }
    self->now->sought = true;
}

static void play(const machine *self)
{
    transport *now = self->now;
    if (now->state == TRANSPORT_STOPPED) {
        place(self, 0, TRANSPORT_PLAYING);
        cross(self, 0, 0);
    } else if (now->state != TRANSPORT_ENDED || !is_past_end(self, now->frame + 1)) {
        now->state = now->at_break ? TRANSPORT_PARKED : TRANSPORT_PLAYING;
        if (now->unplayed)
            cross(self, now->frame, now->frame);
        now->placed |= now->unplayed; /* or its sound would be skipped */
        now->unplayed = false;
    }
}

static void fire_cue(const machine *self, scrim_entity entity)
{
    const cue *called = GET(self->run, entity, cue);
    transport *now = self->now;
    int64_t fade = called->fade >= 0 ? called->fade : schedule_fade_at(self->run, self->line, called->frame);
    mark next = next_break(self);
    bool moving = now->state == TRANSPORT_PARKED || now->state == TRANSPORT_PLAYING;
    if (moving && next.entity.bits && next.frame == called->frame) {
        take_break(self, next.frame, fade);
    } else {
        dissolves_begin(self->run, self->line, now, next_frame(now), fade);
        jump(self, is_past_end(self, called->frame) ? self->duration - 1 : called->frame, TRANSPORT_PLAYING);
        cross(self, now->frame, now->frame);
    }
    now->called = entity;
    now->standby = (scrim_entity){0};
}

static bool leave_break(const machine *self)
{
    int64_t frame = self->now->frame + 1;
    if (self->now->state == TRANSPORT_STOPPED || !is_before_break(self))
        return false;
    take_break(self, frame, schedule_fade_at(self->run, self->line, frame));
    return true;
}

const cue *transport_standby(const scrim_world *run, scrim_entity line)
{
    const cue *waiting = GET(run, GET(run, line, transport)->standby, cue);
    return waiting && timeline_named(run, waiting->timeline).bits == line.bits ? waiting : NULL;
}

static go_forecast forecast_go(const machine *self)
{
    const transport *now = self->now;
    const cue *waiting = transport_standby(self->run, self->line);
    const mark next = next_break(self);
    if (waiting)
        return (go_forecast){GO_CUE, now->standby, waiting->frame};
    if (now->state == TRANSPORT_ENDED)
        return (go_forecast){GO_NOTHING, .frame = now->frame};
    if (now->state == TRANSPORT_PLAYING && next.entity.bits)
        return (go_forecast){GO_EARLY, next.entity, next.frame};
    if (now->state != TRANSPORT_STOPPED && is_before_break(self))
        return (go_forecast){GO_LEAVE, next.frame == now->frame + 1 ? next.entity : (scrim_entity){0}, now->frame + 1};
    return (go_forecast){GO_PLAY, .frame = now->frame};
}

go_forecast transport_forecast_go(const scrim_world *run, scrim_entity line)
{
    const transport *state = GET(run, line, transport);
    if (!state)
        return (go_forecast){0};
    transport copy = *state;
    return forecast_go(
        &(machine){(scrim_world *)run, line, &copy, GET(run, line, timeline), timeline_duration(run, line)});
}

static void go(const machine *self, bool unguarded, int64_t tick_number)
{
    transport *now = self->now;
    const go_forecast next = forecast_go(self);
    if ((tick_number < now->guarded_until && !unguarded) || next.effect == GO_NOTHING)
        return;
    double guard_ticks = self->settings->guard * rational_to_double(show_fps(self->run));
    now->guarded_until = tick_number + (int64_t)ceil(guard_ticks - 1e-9);

    if (next.effect == GO_CUE)
        fire_cue(self, next.mark);
    else if (next.effect == GO_PLAY)
        play(self);
    else
        take_break(self, next.frame, schedule_fade_at(self->run, self->line, next.frame));
}

static void park(const machine *self, int64_t frame)
{
    seek(self, frame, TRANSPORT_PARKED);
    dissolves_clear(self->run, self->line);
}

static void back(const machine *self)
{
    mark previous = schedule_break_before(self->run, self->line, self->now->frame + 1);
    if (previous.frame > 0)
        park(self, previous.frame - 1);
    else
        seek(self, 0, TRANSPORT_PAUSED);
}

static void step_standby(const machine *self, bool forwards)
{
    timeline_report report;
    timeline_report_of(self->run, self->line, &report);
    const scrim_entity chosen = report.next_cue.bits ? schedule_cue_beside(self->run, report.next_cue, forwards).entity
                                : forwards           ? (scrim_entity){0}
                                                     : report.cue;
    if (chosen.bits)
        self->now->standby = chosen;
}

static void follow(const machine *self, int64_t frame)
{
    transport *now = self->now;
    frame = MAX(frame, 0);
    if (is_past_end(self, frame)) {
        if (now->state != TRANSPORT_ENDED)
            seek(self, frame, TRANSPORT_ENDED);
        now->placed = true;
    } else if (now->state == TRANSPORT_STOPPED || frame < now->frame || frame > now->frame + MOST_FRAMES_FOLLOWED) {
        seek(self, frame, TRANSPORT_PLAYING);
    } else if (frame == now->frame) {
        place(self, frame, TRANSPORT_PLAYING);
    } else {
        mark next = next_break(self);
        if (next.entity.bits && next.frame <= frame)
            dissolves_begin(self->run, self->line, now, frame, schedule_fade_at(self->run, self->line, next.frame));
        play_to(self, frame);
    }
}

bool transport_is_before_break(scrim_world *run, scrim_entity line)
{
    machine self;
    return machine_of(run, line, &self) && is_before_break(&self);
}

scrim_entity transport_command_timeline(const scrim_world *world, const transport_command *command)
{
    const cue *called = GET(world, command->cue, cue);
    return timeline_named(world, called ? called->timeline : command->timeline);
}

void transport_obey(scrim_world *run, const transport_command *command, int64_t tick_number)
{
    machine self;
    if (!machine_of(run, transport_command_timeline(run, command), &self))
        return;
    transport *now = self.now;
    switch (command->verb) {
    case VERB_PLAY:
        play(&self);
        break;
    case VERB_PAUSE:
        if (now->state == TRANSPORT_PLAYING || now->state == TRANSPORT_PARKED)
            now->state = TRANSPORT_PAUSED;
        break;
    case VERB_STOP:
        stop(&self);
        break;
    case VERB_GO:
        go(&self, command->unguarded, tick_number);
        break;
    case VERB_BACK:
        back(&self);
        break;
    case VERB_SEEK:
        seek(&self, command->frame, now->state == TRANSPORT_PLAYING ? TRANSPORT_PLAYING : TRANSPORT_PAUSED);
        break;
    case VERB_CUE:
        if (GET(run, command->cue, cue))
            fire_cue(&self, command->cue);
        break;
    case VERB_STANDBY:
        now->standby = command->cue;
        break;
    case VERB_STANDBY_NEXT:
    case VERB_STANDBY_PREVIOUS:
        step_standby(&self, command->verb == VERB_STANDBY_NEXT);
        break;
    case VERB_FOLLOW:
        follow(&self, command->frame);
        break;
    case VERB_PARK:
        park(&self, command->frame);
        now->just_parked = true; /* a show that is resumed must go on by itself if it would have */
        break;
    case VERB_LEAVE:
        leave_break(&self);
        break;
    }
}

void transport_begin(scrim_world *run, scrim_entity line)
{
    transport *now = MODIFY(run, line, transport);
    now->placed = now->sought = now->just_parked = false;
    now->crossed_from = now->crossed_to = 0;
    now->called = (scrim_entity){0};
}

void transport_note_steered(scrim_world *run, scrim_entity line)
{
    transport *now = MODIFY(run, line, transport);
    now->steered.epoch = now->epoch;
    now->steered.at_break = now->at_break;
    now->steered.paused = now->state == TRANSPORT_PAUSED;
}

void transport_advance(scrim_world *run, scrim_entity line)
{
    const transport *before = GET(run, line, transport);
    machine self;
    if (!before || before->state == TRANSPORT_STOPPED || !machine_of(run, line, &self))
        return;
    transport *now = self.now;
    if (now->state == TRANSPORT_PLAYING && !now->placed) {
        if (is_before_break(&self)) {
            now->state = TRANSPORT_PARKED;
            now->at_break = now->just_parked = true;
        } else {
            play_to(&self, now->frame + 1);
        }
    }
    if (now->state == TRANSPORT_PARKED && !now->placed)
        hold_active_layers(&self, 1);
    dissolves_advance(run, line, now->state != TRANSPORT_PAUSED && !now->sought);
}
