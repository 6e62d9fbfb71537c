#include "base/durable.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/memory.h"

static bool still_named(int descriptor, const char *path)
{
    struct stat opened, named;
    return fstat(descriptor, &opened) == 0 && stat(path, &named) == 0 && opened.st_ino == named.st_ino;
}

struct append_file {
    char *path;
    int descriptor;
    off_t size;
};

append_file *append_file_open(const char *path, scrim_status *status)
{
    int descriptor = open(path, O_WRONLY | O_CLOEXEC);
    if (descriptor < 0) {
        status_set_errno(status, "cannot write %s", path);
        return NULL;
    }
    append_file *file = NEW(append_file);
    *file = (append_file){text_copy(path), descriptor, lseek(descriptor, 0, SEEK_END)};
    return file;
}

bool append_file_add(append_file *file, const void *bytes, size_t size, scrim_status *status)
{
    if (lseek(file->descriptor, file->size, SEEK_SET) >= 0 && file_write_all(file->descriptor, bytes, size) &&
        fdatasync(file->descriptor) == 0) {
        file->size += (off_t)size;
        return true;
    }
    status_set_errno(status, "cannot write %s", file->path);
    if (ftruncate(file->descriptor, file->size) == 0) /* if this fails too, the next addition writes over the rest */
        fdatasync(file->descriptor);
    return false;
}

bool append_file_is_in_place(const append_file *file)
{
    struct stat facts;
    return file && still_named(file->descriptor, file->path) && fstat(file->descriptor, &facts) == 0 &&
           facts.st_size >= file->size;
}

void append_file_close(append_file *file)
{
    if (!file)
        return;
    close(file->descriptor);
    free(file->path);
    free(file);
}

struct file_lock {
    char *path; /* null if there is no file of its own to remove */
    int descriptor;
};

/* False only if another holds it: a file system with no locks cannot be allowed to stop a show. */
static bool try_lock(int descriptor)
{
    return flock(descriptor, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

static long read_holder(int descriptor)
{
    char text[24] = "";
    return read(descriptor, text, sizeof text - 1) > 0 ? strtol(text, NULL, 10) : 0;
}

file_lock *file_lock_take(const char *path, long *holder)
{
    file_lock *lock = NEW(file_lock);
    lock->path = text_format("%s.lock", path);
    for (;;) {
        lock->descriptor = open(lock->path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
        if (lock->descriptor < 0) /* another user's lock file can be locked without being written */
            lock->descriptor = open(lock->path, O_RDONLY | O_CLOEXEC);
        if (lock->descriptor < 0) {
            free(lock->path);
            *lock = (file_lock){.descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK)};
        }
        if (!try_lock(lock->descriptor)) {
            *holder = lock->path ? read_holder(lock->descriptor) : 0;
            close(lock->descriptor);
            free(lock->path);
            free(lock);
            return NULL;
        }
        if (!lock->path || still_named(lock->descriptor, lock->path))
            break;
        close(lock->descriptor); /* its last holder removed it while it was being opened */
    }
    if (lock->path && ftruncate(lock->descriptor, 0) == 0)
        dprintf(lock->descriptor, "%d\n", getpid());
    return lock;
}

void file_lock_release(file_lock *lock)
{
    if (!lock)
        return;
    if (lock->path)
        unlink(lock->path);
    if (lock->descriptor >= 0)
        close(lock->descriptor);
    free(lock->path);
    free(lock);
}
