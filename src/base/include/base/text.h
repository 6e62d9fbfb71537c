/* Building and comparing UTF-8 text. */
#pragma once

#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include "base/status.h"

/* Both are released with free(). */
__attribute__((returns_nonnull)) char *text_copy(const char *text);
__attribute__((returns_nonnull)) PRINTF_LIKE(1) char *text_format(const char *format, ...);

bool text_equal(const char *a, const char *b); /* null equals only null */
bool text_starts_with(const char *text, const char *start);
bool text_is_utf8(const char *text, size_t size);
/* Reads the whole of `text` as a decimal whole number. */
bool text_to_int(const char *text, int64_t *number);
uint64_t text_hash(const char *text);
/* Files record this one, so it must never change. */
uint64_t text_hash_bytes(const void *bytes, size_t size);

/* Growing text whose zero value is empty. Once anything has been added, `data` ends with a zero byte. */
typedef struct text_buffer {
    char *data;
    size_t size, capacity;
} text_buffer;

void text_add(text_buffer *buffer, const char *text);
void text_add_bytes(text_buffer *buffer, const void *bytes, size_t size);
PRINTF_LIKE(2) void text_add_format(text_buffer *buffer, const char *format, ...);
void text_add_arguments(text_buffer *buffer, const char *format, va_list arguments);
/* Cuts the text back to `size` bytes. */
void text_truncate(text_buffer *buffer, size_t size);
/* Hands over the text, never null, to be released with free(), and leaves the buffer empty. */
__attribute__((returns_nonnull)) char *text_take(text_buffer *buffer);

/* Finds what a mistyped name was meant to be: set `wanted`, offer each known name, then read `best`. */
typedef struct text_guess {
    const char *wanted, *best;
    size_t distance;
} text_guess;

void text_guess_offer(text_guess *guess, const char *known);
