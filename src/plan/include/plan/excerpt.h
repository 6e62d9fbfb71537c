/* A plan of what some passes of another plan still need, for a second renderer to draw on another thread. */
#pragma once

#include "plan/plan.h"

/* What is known of the whole plan. */
typedef struct excerpt_source {
    const frame_plan *plan;
    /* A pass's result if it has been drawn and any renderer can read it, or null. */
    const picture *(*result)(void *context, uint32_t pass);
    void *context;
} excerpt_source;

/* Its zero value is empty. */
typedef struct plan_excerpt {
    frame_plan plan;
    ARRAY(uint32_t) places; /* by pass of the whole plan: one more than its index here, or 0 */
    uint32_t kind_counts[PASS_KIND_COUNT];
} plan_excerpt;

/* Adds a pass and those that it reads, unless it has them, and returns its index in the excerpt. A pass that has a
 * result becomes a PASS_HOLD of it. Keys depend only on the excerpt's shape, so they last over ticks that were left
 * out. */
uint32_t plan_excerpt_add(plan_excerpt *self, const excerpt_source *whole, uint32_t pass);

/* Releases what it holds, and keeps its room. */
void plan_excerpt_clear(plan_excerpt *self);
void plan_excerpt_finish(plan_excerpt *self);
