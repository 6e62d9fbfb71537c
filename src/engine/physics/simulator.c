#include "physics/simulator.h"

#include <cglm/affine.h>

#include "base/shared.h"
#include "base/text.h"
#include "ecs/names.h"
#include "show/schedule.h"
#include "show/transport.h"

simulator *simulator_create(engine *running, logger log)
{
    simulator *self = NEW(simulator);
    *self = (simulator){running, log};
    monitor_init(&self->guard);
    return self;
}

void simulator_stop(simulator *self)
{
    thread_close(self->working, &self->guard, &self->closing);
    self->working = NULL;
}

void simulator_destroy(simulator *self)
{
    simulator_stop(self);
    simulator_reset(self);
    monitor_finish(&self->guard);
    free(self);
}

simulator_report simulator_report_of(simulator *self)
{
    monitor_lock(&self->guard);
    const trial *run = self->current;
    const simulator_report report = {self->state, run ? run->start : 0, run ? run->start + run->shown_age : 0,
                                     self->speed, self->held.entity,    self->failure};
    monitor_unlock(&self->guard);
    return report;
}

void simulator_drop_grab(simulator *self)
{
    free(self->held.holder);
    self->held = (grab){0};
}

static void set_owner(simulator *self, const char *owner)
{
    free(self->owner);
    self->owner = owner ? text_copy(owner) : NULL;
}

/* It takes over the reference. The lock is held on entry, and given up before the old trial is freed. */
static void replace_trial_and_unlock(simulator *self, trial *next, const char *owner)
{
    trial *old = self->current;
    self->current = next;
    self->state = next ? SIMULATOR_RUNNING : SIMULATOR_OFF;
    self->speed = 1;
    set_owner(self, owner);
    simulator_drop_grab(self);
    if (next && !self->working && !self->closing)
        self->working = thread_start("scrim-physics", THREAD_BACKGROUND, simulator_work, self);
    monitor_wake_all(&self->guard);
    monitor_unlock(&self->guard);
    shared_release(old);
}

/* False if there is nothing to go on with. */
static bool resume(simulator *self, const char *owner)
{
    monitor_lock(&self->guard);
    const bool can = self->state == SIMULATOR_PAUSED || self->state == SIMULATOR_RUNNING;
    if (can) {
        self->state = SIMULATOR_RUNNING;
        set_owner(self, owner);
        monitor_wake_all(&self->guard);
    }
    monitor_unlock(&self->guard);
    return can;
}

static void ask_playhead(const show_run *run, engine_counts counts, void *frame)
{
    (void)counts;
    const scrim_world *world = show_run_world(run);
    *(int64_t *)frame = GET(world, show_root(world), transport)->frame;
}

bool simulator_run(simulator *self, const char *owner, scrim_status *status)
{
    if (resume(self, owner))
        return true;
    int64_t start = 0;
    engine_ask(self->running, ask_playhead, &start);
    const scrim_world *snapshot = engine_snapshot(self->running);
    trial *made = trial_create(snapshot, start, status);
    shared_release(snapshot);
    if (!made)
        return false;
    monitor_lock(&self->guard);
    replace_trial_and_unlock(self, made, owner);
    return true;
}

void simulator_pause(simulator *self)
{
    monitor_lock(&self->guard);
    if (self->state == SIMULATOR_RUNNING)
        self->state = SIMULATOR_PAUSED;
    monitor_wake_all(&self->guard);
    monitor_unlock(&self->guard);
}

void simulator_reset(simulator *self)
{
    monitor_lock(&self->guard);
    replace_trial_and_unlock(self, NULL, NULL);
}

void simulator_forget(simulator *self, const char *owner)
{
    monitor_lock(&self->guard);
    if (text_equal(self->owner, owner))
        replace_trial_and_unlock(self, NULL, NULL);
    else
        monitor_unlock(&self->guard);
}

bool simulator_grabbed_point(const simulator *self, const scrim_world *world, vec3 point)
{
    mat4 to_stage;
    if (!self->held.holder || !trial_find_body(self->current, world, self->held.entity, to_stage).bits)
        return false;
    glm_mat4_mulv3(to_stage, (float *)self->held.own_point, 1, point);
    return true;
}

void simulator_show(simulator *self, const scrim_world *world, stage_moment *moment)
{
    stage_moment_drop_live(moment);
    monitor_lock(&self->guard);
    if (self->current) {
        trial_show(self->current, world, moment);
        moment->live.grabbed = simulator_grabbed_point(self, world, moment->live.grab[0]);
        glm_vec3_copy(self->held.target, moment->live.grab[1]);
    }
    monitor_unlock(&self->guard);
}

static bool take_hold(simulator *self, const scrim_world *world, const char *holder, scrim_entity entity, float *point,
                      scrim_status *status)
{
    mat4 matrix;
    if (self->state != SIMULATOR_RUNNING)
        return status_fail(status, "a body can be grabbed only while the simulation runs");
    const scrim_entity body = trial_find_body(self->current, world, entity, matrix);
    if (!body.bits)
        return status_fail(status, "\"%s\" is not a dynamic body, nor a part of one", ecs_name_of(world, entity));
    if (self->held.holder && !text_equal(self->held.holder, holder))
        return status_fail(status, "somebody else is holding a body");
    simulator_drop_grab(self);
    self->held = (grab){text_copy(holder), body, .heard_ns = clock_now_ns(), .is_new = true};
    glm_inv_tr(matrix);
    glm_mat4_mulv3(matrix, point, 1, self->held.own_point);
    glm_vec3_copy(point, self->held.place);
    glm_vec3_copy(point, self->held.target);
    return true;
}

bool simulator_grab(simulator *self, const char *holder, scrim_entity entity, const float point[3],
                    scrim_status *status)
{
    const scrim_world *world = engine_snapshot(self->running);
    monitor_lock(&self->guard);
    const bool good = take_hold(self, world, holder, entity, (float *)point, status);
    monitor_unlock(&self->guard);
    shared_release(world);
    return good;
}

bool simulator_drag(simulator *self, const char *holder, const ray *along, const float normal[3], scrim_status *status)
{
    monitor_lock(&self->guard);
    grab *hold = &self->held;
    const bool holds = text_equal(hold->holder, holder);
    if (holds) {
        vec3 target;
        glm_vec3_sub(hold->place, (float *)along->origin, target);
        const float distance =
            glm_vec3_dot(target, (float *)normal) / glm_vec3_dot((float *)along->direction, (float *)normal);
        glm_vec3_copy((float *)along->origin, target);
        glm_vec3_muladds((float *)along->direction, distance, target);
        if (glm_vec3_norm(target) < MESH_FARTHEST_METRES)
            glm_vec3_copy(target, hold->target);
        hold->heard_ns = clock_now_ns();
    }
    monitor_unlock(&self->guard);
    return holds || status_fail(status, "nothing is held: grab a body first, and drag at least every two seconds");
}

void simulator_let_go(simulator *self, const char *holder)
{
    monitor_lock(&self->guard);
    if (text_equal(self->held.holder, holder))
        simulator_drop_grab(self);
    monitor_unlock(&self->guard);
}
