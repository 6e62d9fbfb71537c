#include "base/log.h"

#include <stdarg.h>
#include <stdio.h>

static void write_to_stderr(void *context, log_level level, const char *message)
{
    (void)context;
    static const char *const prefixes[] = {[LOG_INFO] = "", [LOG_WARNING] = "warning: ", [LOG_ERROR] = "error: "};
    fprintf(stderr, "%s%s\n", prefixes[level], message);
}

logger log_to_stderr(void)
{
    return (logger){.write = write_to_stderr};
}

void log_say(const logger *log, log_level level, const char *format, ...)
{
    if (!log || !log->write)
        return;
    char message[4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    log->write(log->context, level, message);
}
