/* Filling a scrim_status. Each function returns false, so that a failure is one line, and accepts a null status. */
#pragma once

#include <scrim/status.h>
#include <stdbool.h>

#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

/* The input is wrong. */
PRINTF_LIKE(2) void status_set(scrim_status *status, const char *format, ...);
/* A system call failed: appends the text of errno. */
PRINTF_LIKE(2) void status_set_errno(scrim_status *status, const char *format, ...);
/* Puts "PREFIX: " before the message of a failure that is being passed up. */
PRINTF_LIKE(2) void status_set_prefix(scrim_status *status, const char *format, ...);

/* Macros, so that static analysis sees the false. */
#define status_fail(...) (status_set(__VA_ARGS__), false)
#define status_errno(...) (status_set_errno(__VA_ARGS__), false)
#define status_prefix(...) (status_set_prefix(__VA_ARGS__), false)
