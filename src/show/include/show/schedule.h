/* What is where on the timelines. The answers come from indexes that snapshots share, so each costs what it finds. */
#pragma once

#include "base/tree.h"
#include "show/components.h"

/* Keeps a world's indexes up to date, at the cost of what changed. Update before each snapshot. */
typedef struct schedule_indexer schedule_indexer;

schedule_indexer *schedule_indexer_create(scrim_world *world);
void schedule_indexer_update(schedule_indexer *self);
void schedule_indexer_destroy(schedule_indexer *self);

scrim_entity show_root(const scrim_world *world);
rational show_fps(const scrim_world *world);
/* To the nearest tick. */
int64_t show_ticks_in(const scrim_world *world, double seconds);
/* The timeline that a `timeline` field means. */
scrim_entity timeline_named(const scrim_world *world, scrim_entity reference);
/* At least 1. */
int64_t timeline_duration(const scrim_world *world, scrim_entity line);

/* With the rules for a duration that was left out. */
int64_t layer_duration(const scrim_world *world, scrim_entity subject);
/* Likewise, and gives the break that it lasts until, or zero if no break decides it. */
int64_t layer_duration_until(const scrim_world *world, scrim_entity subject, scrim_entity *ending_break);

/* Visits the layers, enabled or not, that are active on some frame from `from` up to `to`. An entry's `number` is the
 * layer's start, `end` its end, and `value` its entity. */
void schedule_visit_layers(const scrim_world *world, scrim_entity line, int64_t from, int64_t to,
                           void (*visit)(void *context, const tree_entry *entry), void *context);
/* Likewise the layers that behaviours can spawn, which are on no timeline until they do. */
void schedule_visit_prototypes(const scrim_world *world, void (*visit)(void *context, const tree_entry *entry),
                               void *context);

/* A break or a cue, and its frame. The entity is zero if there is none. */
typedef struct mark {
    scrim_entity entity;
    int64_t frame;
} mark;

/* The first at or after `frame`, and the last before it. */
mark schedule_break_from(const scrim_world *world, scrim_entity line, int64_t frame);
mark schedule_break_before(const scrim_world *world, scrim_entity line, int64_t frame);
mark schedule_cue_from(const scrim_world *world, scrim_entity line, int64_t frame);
mark schedule_cue_before(const scrim_world *world, scrim_entity line, int64_t frame);
/* The cue after or before that one on its timeline. Those that share a frame are in the byte order of their numbers. */
mark schedule_cue_beside(const scrim_world *world, scrim_entity called, bool after);
scrim_entity schedule_cue_numbered(const scrim_world *world, const char *number);

/* The longest fade of the breaks at exactly that frame, or 0. */
int64_t schedule_fade_at(const scrim_world *world, scrim_entity line, int64_t frame);
