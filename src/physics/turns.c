#include "turns.h"

#include <ode/ode.h>
#include <setjmp.h>

#include "base/thread.h"

/* Global, as it stands for ODE's own globals. Tickets keep a bake from starving a live simulation. */
static struct {
    monitor guard;
    uint64_t tickets, serving;
    /* These belong to whoever has the turn. */
    bool started;
    jmp_buf escape;
    char complaint[256];
} ode = {.guard = {PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER}};

/* ODE aborts the process if this returns. */
__attribute__((format(printf, 2, 0))) static void escape(int number, const char *format, va_list arguments)
{
    (void)number;
    vsnprintf(ode.complaint, sizeof ode.complaint, format, arguments);
    longjmp(ode.escape, 1);
}

/* Its solver remarks on each system that it could solve only nearly. */
static void ignore(int number, const char *format, va_list arguments)
{
    (void)number, (void)format, (void)arguments;
}

static bool run(void (*work)(void *context), void *context, unsigned long seed)
{
    if (setjmp(ode.escape))
        return false;
    if (!ode.started) {
        dSetErrorHandler(escape);
        dSetDebugHandler(escape);
        dSetMessageHandler(ignore);
        ode.started = dInitODE2(0);
    }
    if (!ode.started || !dAllocateODEDataForThread(dAllocateMaskAll))
        dError(0, "it could not be started");
    dRandSetSeed(seed);
    work(context);
    return true;
}

bool ode_take_turn(void (*work)(void *context), void *context, unsigned long seed, scrim_status *status)
{
    monitor_lock(&ode.guard);
    for (const uint64_t ticket = ode.tickets++; ticket != ode.serving;)
        monitor_wait(&ode.guard);
    monitor_unlock(&ode.guard);

    const bool good = run(work, context, seed) || status_fail(status, "ODE says: %s", ode.complaint);

    monitor_lock(&ode.guard);
    ode.serving++;
    monitor_wake_all(&ode.guard);
    monitor_unlock(&ode.guard);
    return good;
}
