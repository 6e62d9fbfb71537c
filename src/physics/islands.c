/* ODE has an exact solver, whose cost is the cube of an island's size, and an iterative one, which is loose where heavy
 * hangs from light. It uses one for a whole step, so each runs here with only its own islands enabled.
 *
 * ODE's own sleeping would drop a sleeper's contacts, and with them the forces that are shown. */
#include "state.h"

enum { MOST_EXACT_ROWS = 300, FEWEST_ITERATIONS = 16, MOST_ITERATIONS = 200, ROWS_TIMES_ITERATIONS = 80000 };

/* What is slower than these, in metres and radians a second, for so long, is at rest. */
static const double resting_speed = 0.005, resting_spin = 0.01, resting_seconds = 1;
/* What has gone so far has fallen off the stage. It stops there, before its speed would count as a blow-up. */
static const double lost_metres = 10000;

/* Accepts null. */
static void island_wake(sim_body *body)
{
    for (sim_body *each = body ? body->mover : NULL, *next; each && (next = each->next_asleep); each = next)
        each->next_asleep = NULL;
}

static bool disturbs(const sim_body *body)
{
    return body && (body_is_awake(body) || body->mover->driven_on);
}

/* Waking leaves the time that a body has been still, so one that was only near falls asleep again at once. */
static bool wake_either(sim_body *a, sim_body *b)
{
    sim_body *sleeper = disturbs(a) ? b : disturbs(b) ? a : NULL;
    const bool slept = sleeper && sleeper->mover->next_asleep;
    island_wake(sleeper);
    return slept;
}

static void stir(sim_body *body)
{
    island_wake(body);
    if (body)
        body->mover->still_seconds = 0;
}

void islands_begin(simulation *self)
{
    stir(self->hand.body);
    ARRAY_EACH (tie, self->joints)
        if (joint_is_driven(tie)) {
            stir(tie->body);
            stir(tie->to);
        }
    for (bool woke = true; woke;) {
        woke = false;
        ARRAY_EACH (pair, self->near)
            woke |= wake_either(pair->first, pair->second);
        ARRAY_EACH (tie, self->joints)
            woke |= wake_either(tie->body, tie->to);
    }
    ARRAY_EACH (body, self->bodies) {
        body->toward_root = body;
        body->island = (__typeof__(body->island)){0};
    }
}

static sim_body *root_of(sim_body *body)
{
    while (body->toward_root != body)
        body = body->toward_root = body->toward_root->toward_root;
    return body;
}

void islands_link(dBodyID first, dBodyID second, int rows, bool is_joint)
{
    sim_body *a = dBodyGetData(first), *b = second ? dBodyGetData(second) : a;
    a->touched = b->touched = true;
    sim_body *root = root_of(a), *other = root_of(b);
    other->toward_root = root;
    root->island.rows += rows + (other != root ? other->island.rows : 0);
    root->island.jointed |= is_joint || other->island.jointed;
}

/* Returns the rows of those that it enables, or -1 if there are none. */
static int enable_islands(simulation *self, bool exact)
{
    int rows = 0;
    bool any = false;
    ARRAY_EACH (body, self->bodies) {
        if (!body->id)
            continue;
        const sim_body *root = root_of(body);
        const bool chosen = (body_is_awake(body) || body->touched) &&
                            exact == (root->island.jointed && root->island.rows <= MOST_EXACT_ROWS);
        (chosen ? dBodyEnable : dBodyDisable)(body->id);
        rows += chosen && root == body ? root->island.rows : 0;
        any |= chosen;
    }
    return any ? rows : -1;
}

bool islands_solve(simulation *self)
{
    if (enable_islands(self, true) >= 0 && !dWorldStep(self->world, self->step_seconds))
        return false;
    const int rows = enable_islands(self, false);
    dWorldSetQuickStepNumIterations(self->world,
                                    CLAMP(ROWS_TIMES_ITERATIONS / MAX(rows, 1), FEWEST_ITERATIONS, MOST_ITERATIONS));
    return rows < 0 || dWorldQuickStep(self->world, self->step_seconds);
}

static bool may_sleep(const simulation *self, sim_body *body)
{
    const bool still = triple_length(triple_of(dBodyGetLinearVel(body->id))) < resting_speed &&
                       triple_length(triple_of(dBodyGetAngularVel(body->id))) < resting_spin;
    body->still_seconds = still ? body->still_seconds + self->step_seconds : 0;
    /* What nothing touches is as slow as it was meant to be. */
    return (self->setup->settings.sleeping && body->touched && body->still_seconds > resting_seconds) ||
           triple_distance_squared(body->now.at, body->start.at) > lost_metres * lost_metres;
}

void islands_sleep(simulation *self)
{
    ARRAY_EACH (body, self->bodies)
        if (body->driven_on || (body->free && !body->next_asleep && !may_sleep(self, body)))
            root_of(body)->island.restless = true;
    ARRAY_EACH (body, self->bodies) {
        sim_body *root = root_of(body);
        if (!body->free || body->next_asleep || root->island.restless)
            continue;
        sim_body *ring = root->island.sleeper = root->island.sleeper ? root->island.sleeper : body;
        body->next_asleep = ring->next_asleep;
        ring->next_asleep = body;
        dBodySetLinearVel(body->id, 0, 0, 0);
        dBodySetAngularVel(body->id, 0, 0, 0);
    }
}
