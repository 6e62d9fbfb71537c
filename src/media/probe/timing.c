#include "probe/timing.h"

#include <math.h>

#include "base/memory.h"
#include "base/shared.h"

#define DEFAULT_RATE ((rational){25, 1})
#define MAX_RATE 1000

static rational whole_rate_near(double rate)
{
    return (rational){llround(rate), 1};
}

static rational ntsc_rate_near(double rate)
{
    return rational_make(llround(rate * 1.001) * 1000, 1001);
}

/* The usual rate that `rate` approximates, as 2997/100 and 19001/317 do, or 0. */
static rational usual_rate(rational rate)
{
    double value = rational_to_double(rate);
    if (value > MAX_RATE)
        return (rational){0, 1};
    rational usual[] = {whole_rate_near(value), ntsc_rate_near(value)};
    for (size_t i = 0; i < COUNT_OF(usual); i++)
        if (fabs(rational_to_double(usual[i]) - value) <= value * 1e-5)
            return usual[i];
    return (rational){0, 1};
}

static double frames_per_tick(const timing_desc *desc, rational rate)
{
    return rational_to_double(desc->tick) * rational_to_double(rate);
}

/* How far the frames stray from a grid of `rate` that may have gaps, as a part of what rounding can explain. */
static double misfit(const timing_desc *desc, rational rate)
{
    double per_second = rational_to_double(rate), scale = frames_per_tick(desc, rate);
    if (per_second <= 0 || per_second > MAX_RATE)
        return INFINITY;
    /* A file may once have been through a container that counts milliseconds. */
    double allowed = MIN(MAX(scale, per_second / 1000) * 1.001, 0.26), worst = 0, before = -1;
    for (int64_t i = 0; i < desc->count; i++) {
        double at = (double)(desc->times[i] - desc->times[0]) * scale, slot = round(at);
        if (slot <= before)
            return INFINITY;
        worst = MAX(worst, fabs(at - slot));
        before = slot;
    }
    return worst / allowed;
}

static int compare_steps(const void *a, const void *b)
{
    return COMPARE(*(const int64_t *)a, *(const int64_t *)b);
}

/* The mean rate, leaving out gaps. `even` is whether every step that counted is the same. */
static rational measured_rate(const timing_desc *desc, bool *even)
{
    size_t count = (size_t)desc->count - 1;
    int64_t *steps = memory_zeroed((count + 1) * sizeof *steps);
    for (size_t i = 0; i < count; i++)
        steps[i] = desc->times[i + 1] - desc->times[i];
    if (count == 0)
        steps[count++] = desc->last_duration;
    qsort(steps, count, sizeof *steps, compare_steps);
    int64_t median = steps[(count - 1) / 2], sum = 0, used = 0;
    *even = true;
    for (size_t i = 0; i < count && 2 * steps[i] <= 3 * median; i++) {
        *even &= steps[i] == median;
        sum += steps[i];
        used++;
    }
    free(steps);
    if (sum == 0)
        return desc->stated_rate.num ? desc->stated_rate : DEFAULT_RATE;
    rational step = rational_make(sum, used);
    if ((wide_int)step.num * desc->tick.num > INT32_MAX || (wide_int)step.den * desc->tick.den > INT32_MAX)
        return rational_from_double(1 / (rational_to_double(step) * rational_to_double(desc->tick)), 100000);
    return rational_make(step.den * desc->tick.den, step.num * desc->tick.num);
}

/* The likeliest rate on whose grid all the frames lie, or 0. A short file fits several. */
static rational grid_rate(const timing_desc *desc)
{
    bool even;
    rational measured = measured_rate(desc, &even), none = {0, 1};
    double mean = MIN(rational_to_double(measured), MAX_RATE);
    rational whole = whole_rate_near(mean), ntsc = ntsc_rate_near(mean);
    rational candidates[] = {
        usual_rate(desc->stated_rate),
        even ? measured : none,
        misfit(desc, whole) <= misfit(desc, ntsc) ? whole : ntsc,
        desc->stated_rate,
        measured,
    };
    for (size_t i = 0; i < COUNT_OF(candidates); i++)
        if (misfit(desc, candidates[i]) <= 1)
            return candidates[i];
    return none;
}

void timing_fill(asset *made, const timing_desc *desc)
{
    int64_t count = desc->count;
    const int64_t *times = desc->times;
    rational rate = grid_rate(desc);
    double scale = 1;
    int64_t last = desc->last_duration;
    made->frame_count = count;
    made->time_unit = desc->tick;
    if (rate.num) {
        scale = frames_per_tick(desc, rate);
        last = llround((double)last * scale);
        rational meant = usual_rate(rate).num ? usual_rate(rate) : rate;
        made->time_unit = rational_make(meant.den, meant.num);
        if (llround((double)(times[count - 1] - times[0]) * scale) == count - 1 && last <= 1)
            return;
    } else if (last == 0 && count > 1) {
        last = times[count - 1] - times[count - 2];
    }
    int64_t *starts = shared_attach(made, (size_t)(count + 1) * sizeof *starts);
    for (int64_t i = 0; i < count; i++)
        starts[i] = llround((double)(times[i] - times[0]) * scale);
    starts[count] = starts[count - 1] + MAX(last, 1);
    made->starts = starts;
}
