/* Tells how far a long job is, on standard error: in one line on a terminal, and now and then elsewhere. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct progress {
    int64_t done, total;
    int64_t started_ns, next_ns;
    bool terminal, line_open;
} progress;

progress progress_start(int64_t total);
void progress_step(progress *self);
/* Clears the line. Returns the seconds since the start. */
double progress_end(progress *self);
