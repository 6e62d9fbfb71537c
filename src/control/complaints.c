#include "complaints.h"

#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "base/thread.h"

#define PERIOD_NS (10 * NS_PER_SECOND)

/* It quotes a stranger, who may have sent a terminal's control codes, and it may have been cut inside a character. */
static void make_printable(char *text)
{
    for (char *each = text; *each; each++)
        *each = (unsigned char)*each < ' ' || *each == 0x7F ? '?' : *each;
    for (size_t size = strlen(text); !text_is_utf8(text, size);)
        text[--size] = 0;
}

void complain(complaints *self, const char *format, ...)
{
    int64_t now_ns = clock_now_ns();
    if (now_ns >= self->period_end_ns) {
        self->recent_count = 0;
        self->period_end_ns = now_ns + PERIOD_NS;
    }
    if (self->recent_count == COUNT_OF(self->recent))
        return;
    char text[400];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    uint64_t hash = text_hash(text);
    for (size_t i = 0; i < self->recent_count; i++)
        if (self->recent[i] == hash)
            return;
    self->recent[self->recent_count++] = hash;
    make_printable(text);
    log_say(&self->log, LOG_WARNING, "%s%s", text,
            self->recent_count == COUNT_OF(self->recent) ? " (more such warnings are left out for a while)" : "");
}
