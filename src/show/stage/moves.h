/* The moves of one target, laid out on the edit thread so that a tick only has to look up who sets each axis. */
#pragma once

#include "show/animation.h"
#include "show/live_values.h"
#include "show/transport.h"

typedef struct move {
    scrim_entity entity, target, line;
    int64_t start, end;
    int32_t track;
    uint32_t axes;
    bool holds;
    bool spawned; /* it is a prototype, whose start is 0 */
} move;

/* From a frame up to the next stretch's, the move that wins each axis, or null. */
typedef struct move_stretch {
    int64_t from;
    const move *winners[AXIS_COUNT];
} move_stretch;

typedef struct move_line {
    scrim_entity line;
    const move_stretch *stretches; /* in order */
    size_t stretch_count;
    const move *prototypes;
    size_t prototype_count;
} move_line;

/* A shared block. */
typedef struct move_chart {
    move_line *lines;
    size_t line_count;
} move_chart;

/* Each target of an enabled move has this. */
typedef struct moves {
    const move_chart *chart;
} moves;

const move_chart *move_chart_create(const scrim_world *world, const move *list, size_t count);
/* Which wins of two that are both active, or both held: above 0 for the first. */
int move_compare(const scrim_world *world, const move *first, const move *second);

/* A move that wants an axis, and the time of its keys. */
typedef struct bid {
    const move *by; /* null if there is none */
    bool active;
    int64_t start;
    key_time when;
} bid;

/* Of a move that has begun on that transport. */
bid bid_of(const scrim_world *run, const move *by, const transport *state);
bool bid_beats(const scrim_world *run, const bid *challenger, const bid *holder);

/* Keeps `moves` up to date. It is told of each layer that the schedule indexes, and watches the rest itself. */
typedef struct move_indexer move_indexer;

move_indexer *move_indexer_create(scrim_world *world);
void move_indexer_note(move_indexer *self, scrim_entity entity);
void move_indexer_update(move_indexer *self);
void move_indexer_destroy(move_indexer *self);

/* The targets whose place on a curve is being worked out, from the innermost. */
typedef struct followers {
    scrim_entity target;
    const struct followers *outer;
} followers;

/* Sets the axes of `pose` that moves have on this tick. `pending` may be null. */
void moves_apply(const scrim_world *run, scrim_entity target, const followers *pending, transform *pose);
/* live_read(), for a pose that such a target depends on. */
void live_read_pose(const scrim_world *run, scrim_entity entity, const followers *pending, transform *pose);
