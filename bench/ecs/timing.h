#pragma once

/* The processor time that this thread has used, which other programs on the machine disturb less than the clock. */
double timing_thread_ns(void);
