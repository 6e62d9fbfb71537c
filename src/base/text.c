#include "base/text.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"

char *text_copy(const char *text)
{
    size_t size = strlen(text) + 1;
    return memcpy(memory_resize(NULL, size), text, size);
}

char *text_format(const char *format, ...)
{
    text_buffer buffer = {0};
    va_list arguments;
    va_start(arguments, format);
    text_add_arguments(&buffer, format, arguments);
    va_end(arguments);
    return text_take(&buffer);
}

bool text_equal(const char *a, const char *b)
{
    return a == b || (a && b && strcmp(a, b) == 0);
}

bool text_starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

bool text_is_utf8(const char *text, size_t size)
{
    static const uint32_t least[] = {0, 0x80, 0x800, 0x10000};
    for (size_t at = 0; at < size;) {
        uint8_t lead = (uint8_t)text[at++];
        if (lead < 0x80)
            continue;
        size_t more = lead >= 0xF0 ? 3 : lead >= 0xE0 ? 2 : 1;
        if (lead < 0xC0 || lead > 0xF4 || more > size - at)
            return false;
        uint32_t code = lead & (0x3FU >> more);
        for (size_t i = 0; i < more; i++, at++) {
            if ((text[at] & 0xC0) != 0x80)
                return false;
            code = code << 6 | (text[at] & 0x3F);
        }
        if (code < least[more] || code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF))
            return false;
    }
    return true;
}

bool text_to_int(const char *text, int64_t *number)
{
    char *end;
    errno = 0;
    *number = strtoll(text, &end, 10);
    return end != text && !*end && !errno && !isspace((unsigned char)*text);
}

uint64_t text_hash(const char *text)
{
    return text_hash_bytes(text, strlen(text));
}

uint64_t text_hash_bytes(const void *bytes, size_t size)
{
    uint64_t hash = 14695981039346656037U; /* FNV-1a */
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const uint8_t *)bytes)[i]) * 1099511628211U;
    return hash;
}

void text_add(text_buffer *buffer, const char *text)
{
    text_add_bytes(buffer, text, strlen(text));
}

void text_add_bytes(text_buffer *buffer, const void *bytes, size_t size)
{
    buffer->data = memory_grow(buffer->data, &buffer->capacity, buffer->size + size + 1, 1);
    if (size)
        memcpy(buffer->data + buffer->size, bytes, size);
    buffer->size += size;
    buffer->data[buffer->size] = 0;
}

void text_add_format(text_buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_add_arguments(buffer, format, arguments);
    va_end(arguments);
}

__attribute__((format(printf, 2, 0))) void text_add_arguments(text_buffer *buffer, const char *format,
                                                              va_list arguments)
{
    char *made;
    int size = vasprintf(&made, format, arguments);
    if (size < 0)
        abort();
    text_add_bytes(buffer, made, (size_t)size);
    free(made);
}

void text_truncate(text_buffer *buffer, size_t size)
{
    if (size < buffer->size)
        buffer->data[buffer->size = size] = 0;
}

char *text_take(text_buffer *buffer)
{
    char *text = buffer->data ? buffer->data : text_copy("");
    *buffer = (text_buffer){0};
    return text;
}

enum { LONGEST_GUESS = 63 };

/* The edits that turn `a` into `b`, where swapping two neighbours is one edit and letter case is none. */
static size_t edit_distance(const char *a, const char *b)
{
    size_t rows = strnlen(a, LONGEST_GUESS), columns = strnlen(b, LONGEST_GUESS);
    uint8_t cost[LONGEST_GUESS + 1][LONGEST_GUESS + 1];
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = (uint8_t)(i + j);
                continue;
            }
            int differs = tolower((unsigned char)a[i - 1]) != tolower((unsigned char)b[j - 1]);
            int best = MIN(MIN(cost[i - 1][j], cost[i][j - 1]) + 1, cost[i - 1][j - 1] + differs);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = MIN(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = (uint8_t)best;
        }
    }
    return cost[rows][columns];
}

void text_guess_offer(text_guess *guess, const char *known)
{
    size_t distance = edit_distance(guess->wanted, known);
    if (!guess->best || distance < guess->distance || (distance == guess->distance && strcmp(known, guess->best) < 0)) {
        guess->best = known;
        guess->distance = distance;
    }
}
