/* Messages for people. There is no global logger: whatever logs is given one. */
#pragma once

#include "base/status.h"

typedef enum log_level { LOG_INFO, LOG_WARNING, LOG_ERROR } log_level;

/* `write` may be called from any thread. A logger whose `write` is null is silent. */
typedef struct logger {
    void (*write)(void *context, log_level level, const char *message);
    void *context;
} logger;

logger log_to_stderr(void);

typedef struct log_line {
    log_level level;
    char text[];
} log_line;

struct recent;
/* Also adds each message to `kept` (base/recent.h), as a log_line. */
logger log_to_stderr_and(struct recent *kept);

PRINTF_LIKE(3) void log_say(const logger *log, log_level level, const char *format, ...);
