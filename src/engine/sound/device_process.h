/* Starting and ending the process that holds a sound device, and the ring that it shares. */
#pragma once

#include <sys/types.h>

#include "base/status.h"
#include "sound/sound_ring.h"

typedef struct device_process {
    sound_ring *ring;
    int descriptor;
    pid_t child; /* 0 if there is none */
} device_process;

bool device_process_init(device_process *self, scrim_status *status);
void device_process_finish(device_process *self);

/* It ends with the thread that starts it, however that ends. */
bool device_process_start(device_process *self, scrim_status *status);
bool device_process_is_running(device_process *self);
/* Asks it to end, and soon after makes it. */
void device_process_stop(device_process *self);

/* In that process: the ring, or null if it was not started that way. */
sound_ring *device_process_attach(void);
