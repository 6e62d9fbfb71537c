#include "sound/device_process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/thread.h"
#include "engine/speaker.h"

static const int64_t stopping_patience_ns = 300 * NS_PER_MS;

static sound_ring *map_ring(int descriptor)
{
    void *mapped = mmap(NULL, sizeof(sound_ring), PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0);
    return mapped == MAP_FAILED ? NULL : mapped; /* NOLINT(performance-no-int-to-ptr) */
}

bool device_process_init(device_process *self, scrim_status *status)
{
    *self = (device_process){.descriptor = memfd_create("scrim-sound", MFD_CLOEXEC)};
    if (self->descriptor < 0 || ftruncate(self->descriptor, sizeof(sound_ring)) != 0 ||
        !(self->ring = map_ring(self->descriptor)))
        return status_errno(status, "cannot share memory");
    self->ring->parent = getpid();
    return true;
}

void device_process_finish(device_process *self)
{
    if (self->ring)
        munmap(self->ring, sizeof(sound_ring));
    if (self->descriptor >= 0)
        close(self->descriptor);
}

bool device_process_start(device_process *self, scrim_status *status)
{
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, self->descriptor, STDIN_FILENO);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO);
    posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);
    char *words[] = {"scrim", SPEAKER_PROCESS_WORD, NULL};
    int error = posix_spawn(&self->child, "/proc/self/exe", &files, NULL, words, environ);
    posix_spawn_file_actions_destroy(&files);
    if (!error)
        return true;
    self->child = 0;
    errno = error;
    return status_errno(status, "cannot start a process for it");
}

bool device_process_is_running(device_process *self)
{
    if (self->child && waitpid(self->child, NULL, WNOHANG) != 0)
        self->child = 0;
    return self->child;
}

static bool await_end(device_process *self)
{
    for (int64_t end_ns = clock_now_ns() + stopping_patience_ns; device_process_is_running(self);
         clock_sleep(NS_PER_MS))
        if (clock_now_ns() > end_ns)
            return false;
    return true;
}

void device_process_stop(device_process *self)
{
    self->ring->closing = true;
    if (await_end(self))
        return;
    kill(self->child, SIGKILL);
    await_end(self); /* one that is stuck in a driver may never end, but runs no more code */
    self->child = 0;
}

sound_ring *device_process_attach(void)
{
    struct stat facts;
    if (fstat(STDIN_FILENO, &facts) != 0 || facts.st_size != sizeof(sound_ring))
        return NULL;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    prctl(PR_SET_DUMPABLE, 0); /* PortAudio's aborts are expected, and should not fill a disk with cores */
    prctl(PR_SET_NAME, "scrim-device");
    sound_ring *ring = map_ring(STDIN_FILENO);
    return ring && ring->parent == getppid() ? ring : NULL;
}
