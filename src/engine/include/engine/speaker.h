/* Live sound: plays a running show on a device, whose clock then drives it.
 *
 * PortAudio runs in a process of its own, because it aborts or hangs when a sound server dies, sees new devices only
 * when it starts, and writes to standard error. That process is this program again, started with SPEAKER_PROCESS_WORD.
 */
#pragma once

#include "engine/engine.h"

#define SPEAKER_PROCESS_WORD "--sound-process"

typedef struct speaker speaker;

/* Call it before engine_start(). `device` is part of a name, or null for the default. A device is opened once the show
 * has sound; if it has now, this waits a moment for that and for the first samples. Having no device is only logged. */
speaker *speaker_create(engine *running, const char *device, logger log);
/* After engine_stop(). Accepts null. */
void speaker_destroy(speaker *self);

/* What main() does when it is given that word. Returns the exit status. */
int speaker_process_main(void);

/* Appends a line for each device that can play. It runs PortAudio here, with standard error shut meanwhile. */
bool speaker_list_devices(text_buffer *lines, scrim_status *status);
