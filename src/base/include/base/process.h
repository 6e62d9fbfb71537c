/* The process and its surroundings. What changes the whole process is for main() to call. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/status.h"

/* Makes a closed pipe or a file too large an error to handle, instead of the end of the process. */
void process_survive_write_errors(void);

/* From now on, what a pipe or a terminal on standard error has no room for is lost, and not waited for. */
void process_never_wait_to_log(void);

/* Has large blocks go back to the system as they are freed. Left in the heap, decoders that come and go fragment it,
 * and memory creeps up for as long as a show runs. */
void process_keep_memory_flat(void);
/* Gives back the free pages among the small blocks too. glibc has many heaps, a new thread may be given any of them,
 * and each would stay as large as it has ever been. It locks each in turn, at a cost that grows with the gaps. */
void process_return_free_memory(void);

/* From now on Ctrl-C and requests to terminate wait for process_interrupted(), on this thread and those it starts. */
void process_hold_interrupts(void);
/* Waits up to that long for one. After it has said yes, the next ends the process at once. */
bool process_interrupted(int64_t wait_ns);

/* Starts a program from the PATH, silent and apart from this one, which it outlives. False if there is none. */
bool process_launch(const char *program, const char *argument);

bool process_is_terminal(int descriptor);
/* This machine's name, to free(). */
char *process_host_name(void);
/* Unpredictable bytes. */
bool process_random(void *bytes, size_t size, scrim_status *status);
/* The local time, in seconds from when Monday began. It may read the disk. */
int64_t process_week_seconds(void);
