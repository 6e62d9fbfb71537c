/* Triggers and actions from outside Scrim.
 *
 * A trigger is a component with the role {"trigger"}, and a system that calls scrim_behaviour_fire() and says so with
 * the term SCRIM_FIRES. An action is a component with the role {"action", &methods}. Conditions, cooldowns, waits and
 * `when.done` then work with them as they do with Scrim's own. */
#ifndef SCRIM_BEHAVIOUR_H
#define SCRIM_BEHAVIOUR_H

#include <scrim/query.h>

/* The passing component that a behaviour has on just the tick on which it fires. A system that reads it runs after the
 * wait, and so meets exactly the behaviours that act. Its data is private. */
#define SCRIM_PULSE "scrim.pulse"
// clang-format off
#define SCRIM_FIRES {SCRIM_PULSE, SCRIM_WRITE | SCRIM_ELSEWHERE}
// clang-format on

/* Firing twice on one tick is firing once. It does nothing to an entity that is not a behaviour. */
SCRIM_API void scrim_behaviour_fire(scrim_world *world, scrim_entity entity);

/* An action's methods. One that has a system which reads the pulse needs none. */
typedef struct scrim_action {
    uint32_t size;
    /* Called on the show's thread, so it must not wait. Returns the seconds until the action is over, or 0. */
    double (*act)(const scrim_tick *now, scrim_entity entity, const void *component);
    void *context; /* given to `act` as `now->context` */
} scrim_action;

#endif
