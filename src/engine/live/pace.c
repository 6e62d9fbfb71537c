#include "engine/pace.h"

#include "base/thread.h"

static const int64_t longest_catch_up_ns = 500 * NS_PER_MS;

int64_t pace_due_ns(const pace *self)
{
    return self->origin_ns +
           (int64_t)wide_ceil_div((wide_int)self->ticks * self->fps.den * NS_PER_SECOND, self->fps.num);
}

void pace_set_rate(pace *self, rational fps)
{
    if (!rational_equal(self->fps, fps))
        *self = (pace){fps, pace_due_ns(self), 0};
}

int64_t pace_catch_up(pace *self, int64_t now_ns, bool *lapsed)
{
    int64_t late_ns = now_ns - pace_due_ns(self);
    *lapsed = late_ns > longest_catch_up_ns;
    if (*lapsed)
        *self = (pace){self->fps, now_ns, 0};
    return *lapsed || late_ns < 0 ? 0 : (int64_t)((wide_int)late_ns * self->fps.num / self->fps.den / NS_PER_SECOND);
}
