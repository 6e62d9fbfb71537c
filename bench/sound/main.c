/* Whether picture and sound stay together when the sound device's clock is wrong. The time is simulated. */
#include <stdio.h>

#include "base/text.h"
#include "base/thread.h"
#include "simulation.h"

static void measure(double hours, int parts_per_million)
{
    simulation *show = simulation_create();
    show->device_error = parts_per_million * 1e-6;
    show->jitter_ns = 3 * NS_PER_MS;
    simulation_result start = simulation_run(show, 1), whole = simulation_run(show, hours * 3600);
    double frame = 1 / rational_to_double(show->pacing.fps);
    printf("| Sound behind picture over %g h, device %+d ppm | %.1f ms at first, %.1f at the end, %.1f at worst | "
           "within a "
           "frame, %.1f ms | %s |\n",
           hours, parts_per_million, 1e3 * start.lag_seconds, 1e3 * whole.lag_seconds, 1e3 * whole.worst_lag_seconds,
           1e3 * frame, whole.worst_lag_seconds < frame ? "met" : "MISSED");
    printf("| Breaks in that sound | %lld | 0 | %s |\n", (long long)whole.breaks, whole.breaks ? "MISSED" : "met");
    simulation_destroy(show);
}

int main(int count, char **words)
{
    double hours = count > 1 && text_equal(words[1], "--quick") ? 0.05 : 8;
    puts("| Measure | Result | Target | |\n|---|---|---|---|");
    measure(hours, 100);
    measure(hours, -100);
    return 0;
}
