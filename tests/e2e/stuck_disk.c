/* Preloaded into Scrim: a read of a file with "stuck" in its name blocks until the pipe "go" has a writer. */
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

ssize_t pread(int fd, void *buf, size_t nbytes, off_t offset)
{
    char link[64], path[4096] = "";
    snprintf(link, sizeof link, "/proc/self/fd/%d", fd);
    if (readlink(link, path, sizeof path - 1) > 0 && strstr(path, "/stuck"))
        close(open("go", O_RDONLY | O_CLOEXEC));
    return syscall(SYS_pread64, fd, buf, nbytes, offset);
}
