#include "base/status.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"

static void fill(scrim_status *status, int32_t code, const char *format, va_list arguments, const char *cause)
{
    if (!status)
        return;
    text_buffer text = {0};
    text_add_arguments(&text, format, arguments);
    if (cause)
        text_add_format(&text, ": %s", cause);
    size_t size = MIN(text.size, sizeof status->message - 1);
    while (size > 0 && (text.data[size] & 0xC0) == 0x80) /* cut between characters, so that it stays UTF-8 */
        size--;
    memcpy(status->message, text.data, size);
    status->message[size] = 0;
    status->code = code;
    free(text.data);
}

void status_set(scrim_status *status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fill(status, SCRIM_BAD_INPUT, format, arguments, NULL);
    va_end(arguments);
}

void status_set_errno(scrim_status *status, const char *format, ...)
{
    const char *cause = strerror(errno);
    va_list arguments;
    va_start(arguments, format);
    fill(status, SCRIM_SYSTEM_ERROR, format, arguments, cause);
    va_end(arguments);
}

void status_set_prefix(scrim_status *status, const char *format, ...)
{
    if (!status)
        return;
    va_list arguments;
    va_start(arguments, format);
    fill(status, status->code, format, arguments, status->message);
    va_end(arguments);
}
