/* When ticks are due. Each time is worked out from the first, so that rounding never adds up. */
#pragma once

#include "base/rational.h"

typedef struct pace {
    rational fps;
    int64_t origin_ns;
    int64_t ticks; /* since then */
} pace;

/* When the next tick is due. */
int64_t pace_due_ns(const pace *self);
/* Keeps the next tick's time. */
void pace_set_rate(pace *self, rational fps);

/* At `now_ns` the next tick is due or overdue. Returns how many ticks must be run undrawn to be in step again. After a
 * long gap, such as a suspend, that is none: the show goes on from where it was, and `lapsed` is set. */
int64_t pace_catch_up(pace *self, int64_t now_ns, bool *lapsed);
