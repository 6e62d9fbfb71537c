/* The show's time, which follows a sound device's when there is one and otherwise the system's. Only its rate ever
 * changes, so it never jumps. It is told the time and reads none, and one thread uses it. Its zero value is ready. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* What a device said at its last callback. */
typedef struct device_reading {
    int64_t run;       /* another number each time that one is opened; 0 while none is */
    int64_t samples;   /* that it has taken */
    int64_t origin_ns; /* the system's time, less the length of the samples taken before that callback */
} device_reading;

typedef struct sound_clock {
    int64_t system_ns, show_ns; /* a moment on both clocks */
    double slew;                /* how much faster than the system's it has run since then */
    double drift;               /* the device's own part in that, as far as is known */

    int64_t run;       /* of the device that it follows, or 0 */
    int64_t anchor_ns; /* the show's time when that asked for its sample 0. It moves only if the device skips */
    int64_t samples, heard_ns;
    int64_t window_ns, ahead_ns; /* since when the device has been at best this far ahead */
    bool settled;
} sound_clock;

/* The show's time. Call it several times a second, with times that do not go back. */
int64_t sound_clock_update(sound_clock *self, int64_t system_ns, device_reading device);
