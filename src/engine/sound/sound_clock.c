#include "sound/sound_clock.h"

#include <math.h>

#include "base/memory.h"
#include "base/thread.h"

/* A callback can be late but never early, so the earliest of each window is the one to believe. */
static const int64_t window_ns = 500 * NS_PER_MS, silence_ns = 400 * NS_PER_MS;
/* Further out than this, the device has lost samples. Sound then skips to rejoin the picture. */
static const int64_t skip_ns = 15 * NS_PER_MS, settling_skip_ns = 3 * NS_PER_MS;
/* A critically damped loop with a time constant of 10 seconds. */
static const double proportional_gain = 0.2, integral_gain = 0.01, most_drift = 1e-3, most_slew = 3e-3;

static int64_t show_time(const sound_clock *self, int64_t system_ns)
{
    int64_t passed_ns = system_ns - self->system_ns;
    return self->show_ns + passed_ns + llround((double)passed_ns * self->slew);
}

static void set_slew(sound_clock *self, int64_t system_ns, double slew)
{
    self->show_ns = show_time(self, system_ns);
    self->system_ns = system_ns;
    self->slew = CLAMP(slew, -most_slew, most_slew);
}

static void end_window(sound_clock *self, int64_t system_ns)
{
    if (llabs(self->ahead_ns) > (self->settled ? skip_ns : settling_skip_ns)) {
        self->anchor_ns -= self->ahead_ns;
        self->ahead_ns = 0;
    }
    double ahead = (double)self->ahead_ns / NS_PER_SECOND;
    self->drift =
        CLAMP(self->drift + integral_gain * ahead * (double)window_ns / NS_PER_SECOND, -most_drift, most_drift);
    set_slew(self, system_ns, self->drift + proportional_gain * ahead);
    self->settled = true;
    self->window_ns = system_ns;
    self->ahead_ns = INT64_MIN;
}

int64_t sound_clock_update(sound_clock *self, int64_t system_ns, device_reading device)
{
    int64_t now_ns = show_time(self, system_ns), played_ns = system_ns - device.origin_ns;
    if (!device.run || !device.samples || device.samples == self->samples) {
        if (self->run && (!device.run || system_ns - self->heard_ns > silence_ns)) {
            self->run = 0;
            self->drift = 0;
            set_slew(self, system_ns, 0);
        }
        return now_ns;
    }
    self->samples = device.samples;
    self->heard_ns = system_ns;
    if (self->run != device.run) {
        self->run = device.run;
        self->anchor_ns = now_ns - played_ns;
        self->window_ns = system_ns;
        self->ahead_ns = 0;
        self->settled = false;
    }
    self->ahead_ns = MAX(self->ahead_ns, self->anchor_ns + played_ns - now_ns);
    if (system_ns - self->window_ns >= window_ns)
        end_window(self, system_ns);
    return now_ns;
}
