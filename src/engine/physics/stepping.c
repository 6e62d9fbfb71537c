/* The simulator's thread. Each function here is entered and left with the lock held. */
#include "physics/simulator.h"

#include <cglm/vec3.h>

#include "base/shared.h"

static const int64_t silence_ns = 2 * NS_PER_SECOND, follow_pause_ns = 100 * NS_PER_MS;
/* It catches up on this much. Beyond that the time is lost, as steps are never skipped or lengthened. */
static const int64_t most_behind_ns = 100 * NS_PER_MS;
static const double slow_speed = 0.9;

typedef struct stepper {
    simulator *shared;
    trial *run; /* a reference */
    bool is_timed, has_warned;
    int64_t due_ns, follow_ns;
    int64_t measured_from_ns, lost_ns;
} stepper;

static void fail(simulator *self, const scrim_status *status)
{
    self->state = SIMULATOR_FAILED;
    self->failure = *status;
    simulator_drop_grab(self);
    log_say(&self->log, LOG_WARNING, "the simulation has stopped: %s", status->message);
}

/* The edit that mends one that has failed leaves it paused at its start. */
static void follow_edits(stepper *self)
{
    enum { IDLE_TIMES_LONGER = 9 };
    simulator *shared = self->shared;
    monitor_unlock(&shared->guard);
    const int64_t began_ns = clock_now_ns();
    const scrim_world *snapshot = engine_snapshot(shared->running);
    scrim_status status;
    const bool changed = !trial_follow(self->run, snapshot);
    trial *next = changed ? trial_create(snapshot, self->run->start, &status) : NULL;
    shared_release(snapshot);
    self->follow_ns = clock_now_ns() + MAX(follow_pause_ns, IDLE_TIMES_LONGER * (clock_now_ns() - began_ns));
    monitor_lock(&shared->guard);
    if (!changed || shared->current != self->run) {
        shared_release(next);
    } else if (next) {
        shared_release(shared->current);
        shared->current = next;
        shared->state = shared->state == SIMULATOR_FAILED ? SIMULATOR_PAUSED : shared->state;
        simulator_drop_grab(shared);
    } else {
        fail(shared, &status);
    }
}

static void keep_time(stepper *self)
{
    const int64_t now_ns = clock_now_ns(), measured_ns = now_ns - self->measured_from_ns;
    self->due_ns += (int64_t)((double)NS_PER_SECOND / simulation_setup(self->run->stepped)->fps);
    const int64_t lost_ns = MAX(now_ns - most_behind_ns - self->due_ns, 0);
    self->due_ns += lost_ns;
    self->lost_ns += lost_ns;
    if (measured_ns < NS_PER_SECOND)
        return;
    const double speed = self->shared->speed = MAX(1 - (double)self->lost_ns / (double)measured_ns, 0);
    self->measured_from_ns = now_ns;
    self->lost_ns = 0;
    if (speed < slow_speed && !self->has_warned)
        log_say(&self->shared->log, LOG_WARNING,
                "the live simulation cannot keep up, and runs at %.0f%% of real time; a bake plays at full speed",
                100 * speed);
    self->has_warned |= speed < slow_speed;
}

static bool advance(stepper *self, scrim_status *status)
{
    simulator *shared = self->shared;
    simulation *stepped = self->run->stepped;
    const grab hold = shared->held;
    vec3 point;
    const bool takes_hold = hold.is_new && simulator_grabbed_point(shared, simulation_setup(stepped)->world, point);
    shared->held.is_new = false;
    monitor_unlock(&shared->guard);
    if (takes_hold)
        simulation_grab(stepped, hold.entity, point);
    if (hold.entity.bits)
        simulation_drag(stepped, hold.target);
    else
        simulation_let_go(stepped);
    const bool good = simulation_advance(stepped, status);
    monitor_lock(&shared->guard);
    return good;
}

/* A frame that a pause overtook is kept, to be the first that is shown afterwards. */
static void step(stepper *self)
{
    simulator *shared = self->shared;
    scrim_status status;
    const bool good = simulation_age(self->run->stepped) > self->run->shown_age || advance(self, &status);
    if (shared->current != self->run)
        return;
    if (!good) {
        fail(shared, &status);
    } else if (shared->state == SIMULATOR_RUNNING) {
        trial_publish(self->run);
        keep_time(self);
    }
}

static void take_turn(stepper *self)
{
    simulator *shared = self->shared;
    const bool runs = shared->state == SIMULATOR_RUNNING;
    const int64_t now_ns = clock_now_ns();
    if (runs && !self->is_timed) {
        self->due_ns = self->measured_from_ns = now_ns;
        self->lost_ns = 0;
    }
    self->is_timed = runs;
    if (shared->held.holder && now_ns > shared->held.heard_ns + silence_ns)
        simulator_drop_grab(shared);
    if (now_ns >= self->follow_ns)
        follow_edits(self);
    else if (runs && now_ns >= self->due_ns)
        step(self);
    else
        monitor_wait_until(&shared->guard, runs ? MIN(self->due_ns, self->follow_ns) : self->follow_ns);
}

void simulator_work(void *context)
{
    simulator *shared = context;
    stepper self = {shared};
    monitor_lock(&shared->guard);
    while (!shared->closing) {
        if (self.run != shared->current) {
            trial *old = self.run;
            self = (stepper){shared, shared_retain(shared->current), .has_warned = self.has_warned && shared->current,
                             .follow_ns = self.follow_ns};
            monitor_unlock(&shared->guard);
            shared_release(old);
            monitor_lock(&shared->guard);
        } else if (self.run) {
            take_turn(&self);
        } else {
            monitor_wait(&shared->guard);
        }
    }
    monitor_unlock(&shared->guard);
    shared_release(self.run);
}
