#include "doc/problems.h"

#include "base/text.h"

void problems_add(problems *found, log_level level, const char *format, ...)
{
    text_buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_add_arguments(&text, format, arguments);
    va_end(arguments);
    ARRAY_PUSH(found->list, (problem){level, text_take(&text)});
    found->errors += level == LOG_ERROR;
}

bool problems_are_few(const problems *found)
{
    enum { MANY = 1000 };
    return found->list.count < MANY;
}

static void add_line(void *found, log_level level, const char *message)
{
    problems_add(found, level, "%s", message);
}

logger problems_logger(problems *found)
{
    return (logger){found ? add_line : NULL, found};
}

void problems_move(problems *from, problems *to)
{
    if (to)
        ARRAY_EACH (each, from->list)
            problems_add(to, each->level, "%s", each->text);
    problems_finish(from);
}

void problems_log(const problems *found, const logger *log)
{
    ARRAY_EACH (each, found->list)
        log_say(log, each->level, "%s", each->text);
}

bool problems_pass(const problems *found, scrim_status *status)
{
    if (!found->errors)
        return true;
    text_buffer text = {0};
    ARRAY_EACH (each, found->list)
        if (each->level == LOG_ERROR && text.size < sizeof status->message)
            text_add_format(&text, "%s%s", text.size ? "\n" : "", each->text);
    status_set(status, "%s", text.data);
    free(text.data);
    return false;
}

void problems_finish(problems *found)
{
    ARRAY_EACH (each, found->list)
        free(each->text);
    ARRAY_FREE(found->list);
    found->errors = 0;
}
