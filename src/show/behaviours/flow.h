/* The data through which behaviours cooperate. Each passing component here is present only while it is true, so a
 * system that asks for it never looks at an idle behaviour.
 *
 *   triggers --pulse--> behaviour, if, cooldown, wait (timer) --pulse--> actions --busy--> done --> when.done */
#pragma once

#include <assert.h>
#include <scrim/behaviour.h>

#include "show/run.h"

typedef struct behaviour {
    bool enabled;
    scrim_entity timeline;
    bool independent;
    const char *label;
} behaviour;

/* What ties a behaviour that is under way to a timeline. It is handed along a chain. */
typedef struct tether {
    scrim_entity timeline; /* zero is the show's */
    bool loose;            /* it is tied to none */
    bool parked;           /* it lasts only as long as the park that it began in */

    bool tied; /* the rest has been filled in */
    uint64_t epoch;
    bool began_paused; /* the timeline has been paused ever since, which therefore does not hold it */
} tether;

typedef enum tether_state { TETHER_RUNS, TETHER_HELD, TETHER_CUT } tether_state;

/* Ties it to the state that its timeline is in now. */
void tether_tie(const scrim_world *run, tether *self);
tether_state tether_follow(const scrim_world *run, tether *self);

/* It fires on this tick. */
typedef struct pulse {
    tether tie;
} pulse;

/* It has acted, and is not yet done. */
typedef struct busy {
    tether tie;
    double seconds_left;
    bool steers; /* it has just given a transport a command */
} busy;

/* It came to an end on this tick. */
typedef struct done {
    tether tie;
} done;

typedef struct when_done {
    scrim_entity behaviour;
} when_done;

/* The struct of do.go, do.cue and their like. Each one's table has the members that its command needs. */
typedef struct steering {
    scrim_entity timeline, cue;
    int64_t frame;
} steering;

void behaviour_fire(scrim_world *run, scrim_entity entity, tether tie);
bool behaviour_is_enabled(const scrim_world *run, scrim_entity entity);
int64_t behaviour_times_acted(const scrim_world *run, scrim_entity entity);
bool behaviour_is_waiting(const scrim_world *run, scrim_entity entity, double *seconds_left);

/* Far less than a tick, and far more than what adding ticks up can be out by. */
#define BEHAVIOUR_SLACK_SECONDS 1e-6

/* For the tables. */
#define BEHAVIOUR_SECONDS .max = 31 * 24 * 3600, .unit = "seconds"
#define BEHAVIOUR_FRAMES .max = SHOW_LAST_FRAME, .unit = "frames"
#define BEHAVIOUR_TIMELINE(owner) \
    SCRIM_FIELD(owner, timeline, .target = "timeline", .help = "Which timeline; null is the show's own.")
#define BEHAVIOUR_PORT .min = 1, .max = 65535
#define BEHAVIOUR_PART .needs = SCRIM_NAMES("behaviour")
#define TRIGGER .implements = SCRIM_ROLES({"trigger"})
#define ACTION(function) \
    .implements = SCRIM_ROLES({"action", &(const scrim_action){.size = sizeof(scrim_action), .act = (function)}})

/* Runs the statement that follows for each entity of a query. In it, MATCHED() is that entity's component of a
 * required term. */
#define EACH_MATCH(query)                               \
    for (scrim_run run; scrim_query_next(query, &run);) \
        for (size_t i = 0; i < run.count; i++)
#define MATCHED_ENTITY scrim_run_entity(&run, i)
#define MATCHED(term, type) ((type *)matched_item(&run, term, i, sizeof(type))) /* NOLINT(*-macro-parentheses) */

__attribute__((returns_nonnull)) static inline void *matched_item(const scrim_run *run, int term, size_t i,
                                                                  size_t bytes)
{
    assert(run->arrays[term] && run->bytes[term] == bytes);
    return (char *)run->arrays[term] + i * bytes;
}
