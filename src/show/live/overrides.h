/* The live overrides of one entity. */
#pragma once

#include "show/live_values.h"

typedef struct override {
    ecs_place place;
    const ecs_type *type; /* retained, to notice when the table has been replaced and the place means nothing */
    ecs_value from, to;   /* text is retained */
    int64_t ticks, fade_ticks;
} override;

typedef ARRAY(override) override_list;

typedef struct overrides {
    override_list *list; /* oldest first, in a shared block that only the run world holds */
} overrides;

/* On this tick of its fade. Text is borrowed. */
ecs_value override_value(const override *self);

/* These take a query over `scrim.overrides`. */
void overrides_advance(scrim_query *overridden);
/* Moves those whose table has been replaced to the field of the same name and type, if there is one. */
void overrides_follow_tables(const scrim_world *run, scrim_query *overridden);
void overrides_release_all(scrim_world *run, scrim_query *overridden);
