#include "progress.h"

#include <stdio.h>

#include "base/memory.h"
#include "base/process.h"
#include "base/thread.h"

static const int64_t first_ns = 250 * NS_PER_MS, in_a_log_ns = 5 * NS_PER_SECOND;

progress progress_start(int64_t total)
{
    int64_t now = clock_now_ns();
    return (progress){.total = total, .started_ns = now, .next_ns = now + first_ns, .terminal = process_is_terminal(2)};
}

static double seconds_so_far(const progress *self)
{
    return (double)(clock_now_ns() - self->started_ns) / NS_PER_SECOND;
}

void progress_step(progress *self)
{
    self->done++;
    if (clock_now_ns() < self->next_ns)
        return;
    self->next_ns = clock_now_ns() + (self->terminal ? first_ns : in_a_log_ns);
    double rate = (double)self->done / seconds_so_far(self);
    int64_t total = MAX(self->total, self->done);
    long long left = (long long)MIN((double)(total - self->done) / rate + 0.5, 1e12);
    fprintf(stderr, "%sframe %lld of %lld (%d%%), %.1f fps, %lld:%02lld left%s", self->terminal ? "\r" : "",
            (long long)self->done, (long long)total, (int)(100.0 * (double)self->done / (double)total), rate, left / 60,
            left % 60, self->terminal ? "\033[K" : "\n");
    self->line_open = self->terminal;
}

double progress_end(progress *self)
{
    if (self->line_open)
        fputs("\r\033[K", stderr);
    self->line_open = false;
    return seconds_so_far(self);
}
