#include "base/process.h"

#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "base/text.h"
#include "base/thread.h"

void process_survive_write_errors(void)
{
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

/* It is opened anew, as the flag would otherwise also change it for the shell. */
void process_never_wait_to_log(void)
{
    struct stat facts;
    if (fstat(STDERR_FILENO, &facts) != 0 || !(S_ISFIFO(facts.st_mode) || isatty(STDERR_FILENO)))
        return;
    const int own = open("/proc/self/fd/2", O_WRONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    if (own < 0)
        return;
    dup2(own, STDERR_FILENO);
    close(own);
}

void process_keep_memory_flat(void)
{
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, 128 << 10); /* its default, but setting it stops glibc from raising it */
#endif
}

void process_return_free_memory(void)
{
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

/* One that the process was told to ignore, as nohup does, stays ignored. */
static sigset_t interrupts(void)
{
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    sigset_t set;
    sigemptyset(&set);
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++) {
        struct sigaction action;
        if (signals[i] != SIGHUP || (sigaction(SIGHUP, NULL, &action) == 0 && action.sa_handler != SIG_IGN))
            sigaddset(&set, signals[i]);
    }
    return set;
}

void process_hold_interrupts(void)
{
    sigset_t set = interrupts();
    pthread_sigmask(SIG_BLOCK, &set, NULL);
}

bool process_interrupted(int64_t wait_ns)
{
    sigset_t set = interrupts();
    if (sigtimedwait(&set, NULL, &(struct timespec){wait_ns / NS_PER_SECOND, wait_ns % NS_PER_SECOND}) < 0)
        return false;
    pthread_sigmask(SIG_UNBLOCK, &set, NULL);
    return true;
}

bool process_launch(const char *program, const char *argument)
{
    /* The shell leaves it to the system to wait for. */
    const char *script = "command -v \"$0\" >/dev/null || exit; \"$0\" \"$1\" </dev/null >/dev/null 2>&1 &";
    const char *words[] = {"sh", "-c", script, program, argument, NULL};
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_t how;
    posix_spawnattr_init(&how);
    posix_spawnattr_setsigmask(&how, &none);
    posix_spawnattr_setflags(&how, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK);
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);
    pid_t shell;
    int result = -1;
    if (posix_spawn(&shell, "/bin/sh", &files, &how, (char **)words, environ) == 0)
        waitpid(shell, &result, 0);
    posix_spawn_file_actions_destroy(&files);
    posix_spawnattr_destroy(&how);
    return result == 0;
}

bool process_is_terminal(int descriptor)
{
    return isatty(descriptor);
}

char *process_host_name(void)
{
    char name[256] = "";
    gethostname(name, sizeof name - 1);
    return text_copy(name);
}

bool process_random(void *bytes, size_t size, scrim_status *status)
{
    return getentropy(bytes, size) == 0 || status_errno(status, "the system gives no random numbers");
}

int64_t process_week_seconds(void)
{
    time_t now = time(NULL);
    struct tm local;
    tzset(); /* so that a change of time zone is followed */
    localtime_r(&now, &local);
    return (((int64_t)(local.tm_wday + 6) % 7 * 24 + local.tm_hour) * 60 + local.tm_min) * 60 + local.tm_sec;
}
