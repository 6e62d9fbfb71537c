/* All that the result of a pass depends on, kept so that a pass that has not changed can be recognised. */
#pragma once

#include "plan/plan.h"

/* Its zero value is empty, and equals no pass. */
typedef struct recipe {
    plan_pass pass;
    ARRAY(plan_draw) draws;
    /* What each draw shows, and then the pass's inputs. Each is null or holds a reference, so that the same address
     * means the same pixels. */
    ARRAY(const picture *) inputs;
    ARRAY(uint8_t) details;     /* aligned for any type */
    ARRAY(const void *) blocks; /* each holds a reference */
} recipe;

/* Reads a pass of a plan, given the `results` of those before it, into an empty recipe. */
void recipe_read(recipe *self, const frame_plan *plan, const plan_pass *pass, const picture *const *results);
bool recipe_equal(const recipe *a, const recipe *b);
/* Makes an empty recipe equal to another. */
void recipe_copy(recipe *self, const recipe *from);
/* What stands in for a pass that cannot be drawn: its first input over the whole, or nothing. It borrows from both
 * arguments, and is not to be cleared or finished. */
recipe recipe_stand_in(const recipe *missing, plan_draw *room);
/* Empties a recipe, keeping its room. */
void recipe_clear(recipe *self);
void recipe_finish(recipe *self);
