/* CivetWeb notices that it is to stop only when a caller comes, or after 2 seconds without one. So it is called. */
#include "stopping.h"

#include <civetweb.h>
#include <netdb.h>
#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

#include "base/thread.h"

static const int64_t between_calls_ns = 10 * NS_PER_MS;

typedef struct caller {
    struct addrinfo *own;
    atomic_bool done;
} caller;

static void call_until_refused(void *context)
{
    caller *self = context;
    for (bool answered = true; answered && (clock_sleep(between_calls_ns), !self->done);) {
        int line = socket(self->own->ai_family, SOCK_STREAM | SOCK_CLOEXEC, 0);
        if (line < 0)
            return;
        answered = connect(line, self->own->ai_addr, self->own->ai_addrlen) == 0;
        close(line);
    }
}

void stop_listening(struct mg_context *context, const char *address, int port)
{
    char digits[12];
    snprintf(digits, sizeof digits, "%d", port);
    caller waking = {0};
    bool known = getaddrinfo(address, digits, &(struct addrinfo){.ai_flags = AI_NUMERICHOST}, &waking.own) == 0;
    thread *calling = known ? thread_start("scrim-stop", THREAD_NORMAL, call_until_refused, &waking) : NULL;
    mg_stop(context);
    waking.done = true;
    thread_join(calling);
    if (known)
        freeaddrinfo(waking.own);
}
