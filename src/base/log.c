#include "base/log.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/recent.h"
#include "base/shared.h"

static void write_to_stderr(void *kept, log_level level, const char *message)
{
    if (kept) {
        const size_t size = strlen(message) + 1;
        log_line *line = shared_create(sizeof *line + size, NULL);
        line->level = level;
        memcpy(line->text, message, size);
        recent_add(kept, line);
    }
    static const char *const prefixes[] = {[LOG_INFO] = "", [LOG_WARNING] = "warning: ", [LOG_ERROR] = "error: "};
    flockfile(stderr);
    const char *gap = ferror(stderr) ? "\nwarning: messages were lost here, as nothing was reading them\n" : "";
    clearerr(stderr);
    fprintf(stderr, "%s%s%s\n", gap, prefixes[level], message);
    funlockfile(stderr);
}

logger log_to_stderr(void)
{
    return (logger){.write = write_to_stderr};
}

logger log_to_stderr_and(recent *kept)
{
    return (logger){write_to_stderr, kept};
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
