/* Everything that is wrong with some input, gathered so that it can be told in one go. */
#pragma once

#include "base/log.h"
#include "base/memory.h"

typedef struct problem {
    log_level level;
    char *text;
} problem;

/* Its zero value is empty. */
typedef struct problems {
    ARRAY(problem) list;
    size_t errors;
} problems;

PRINTF_LIKE(3) void problems_add(problems *found, log_level level, const char *format, ...);
/* Whether the next is still worth a search of the show for what may have been meant. */
bool problems_are_few(const problems *found);
/* Adds what it is told. With null it is silent. */
logger problems_logger(problems *found);
/* Moves them all to the end of `to`, or drops them if it is null. */
void problems_move(problems *from, problems *to);
void problems_log(const problems *found, const logger *log);
/* True if none is an error. Otherwise the status has the errors, one a line, as far as they fit. */
bool problems_pass(const problems *found, scrim_status *status);
void problems_finish(problems *found);
