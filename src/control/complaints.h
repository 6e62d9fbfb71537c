/* Warnings about what others send, which they must not be able to fill the log with. */
#pragma once

#include <stddef.h>

#include "base/log.h"

/* One thread uses it. Set `log`, and leave the rest zero. */
typedef struct complaints {
    logger log;
    uint64_t recent[12]; /* hashes of what was said in this period */
    size_t recent_count;
    int64_t period_end_ns;
} complaints;

/* Says a thing once in each period of ten seconds, and only so many things. */
PRINTF_LIKE(2) void complain(complaints *self, const char *format, ...);
