#include "base/file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/headroom.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/thread.h"

static bool read_all(int descriptor, const char *path, size_t limit_bytes, text_buffer *content, scrim_status *status)
{
    struct stat facts;
    if (fstat(descriptor, &facts) != 0)
        return status_errno(status, "cannot read %s", path);
    if (!S_ISREG(facts.st_mode))
        return status_fail(status, "%s is %s", path, S_ISDIR(facts.st_mode) ? "a folder" : "not an ordinary file");
    if ((size_t)facts.st_size > limit_bytes)
        return status_fail(status, "%s is larger than the limit of %zu MiB", path, limit_bytes >> 20);
    if (!headroom_has((uint64_t)facts.st_size, status))
        return status_prefix(status, "cannot read %s", path);
    content->data = memory_grow(content->data, &content->capacity, content->size + (size_t)facts.st_size + 1, 1);
    char chunk[1 << 16];
    for (ssize_t got = 1; got != 0;) {
        got = read(descriptor, chunk, sizeof chunk);
        if (got < 0 && errno != EINTR)
            return status_errno(status, "cannot read %s", path);
        text_add_bytes(content, chunk, got > 0 ? (size_t)got : 0);
    }
    return true;
}

bool file_read(const char *path, size_t limit_bytes, text_buffer *content, scrim_status *status)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK); /* opening a pipe would otherwise wait */
    if (descriptor < 0)
        return status_errno(status, "cannot read %s", path);
    bool done = read_all(descriptor, path, limit_bytes, content, status);
    close(descriptor);
    return done;
}

bool file_write_all(int descriptor, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t wrote = write(descriptor, (const char *)bytes + done, size - done);
        if (wrote < 0 && errno != EINTR)
            return false;
        done += wrote > 0 ? (size_t)wrote : 0;
    }
    return true;
}

static bool sync_path(const char *path)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return false;
    bool synced = fsync(descriptor) == 0 || errno == EINVAL; /* some file systems have nothing to sync */
    close(descriptor);
    return synced;
}

void file_sync_folder_of(const char *path)
{
    char *folder = path_folder(path);
    sync_path(folder);
    free(folder);
}

void file_remove(const char *path)
{
    unlink(path);
}

static void draft_end(file_draft *draft)
{
    free(draft->path);
    free(draft->temporary);
    *draft = (file_draft){0};
}

/* Drafts with the same `mark` have the same name, and a later one replaces an earlier. */
static bool draft_begin(file_draft *draft, const char *path, uint64_t mark, scrim_status *status)
{
    struct stat old;
    bool replacing = stat(path, &old) == 0;
    if (replacing && !S_ISREG(old.st_mode))
        return status_fail(status, "cannot write %s: it is not an ordinary file", path);
    if (replacing && access(path, W_OK) != 0)
        return status_errno(status, "cannot write %s", path);

    draft->path = path_absolute(path);
    char *folder = path_folder(draft->path);
    draft->temporary = text_format("%s/.scrim-%" PRIx64 ".part", folder, text_hash(path_name(draft->path)) ^ mark);
    free(folder);
    unlink(draft->temporary);
    int descriptor = open(draft->temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor < 0) {
        status_set_errno(status, "cannot write %s", path);
        draft_end(draft);
        return false;
    }
    if (replacing)
        fchmod(descriptor, old.st_mode & 0777);
    close(descriptor);
    return true;
}

bool file_draft_begin(file_draft *draft, const char *path, scrim_status *status)
{
    return draft_begin(draft, path, (uint64_t)getpid() << 40 ^ (uint64_t)clock_now_ns(), status);
}

void file_draft_discard(file_draft *draft)
{
    if (draft->temporary)
        unlink(draft->temporary);
    draft_end(draft);
}

bool file_draft_commit(file_draft *draft, scrim_status *status)
{
    if (!sync_path(draft->temporary) || rename(draft->temporary, draft->path) != 0) {
        status_set_errno(status, "cannot write %s", draft->path);
        file_draft_discard(draft);
        return false;
    }
    file_sync_folder_of(draft->path);
    draft_end(draft);
    return true;
}

/* Writes a draft whole, and ends it. */
static bool draft_fill(file_draft *draft, const char *path, const void *bytes, size_t size, scrim_status *status)
{
    int descriptor = open(draft->temporary, O_WRONLY | O_CLOEXEC);
    bool written =
        (descriptor >= 0 && file_write_all(descriptor, bytes, size)) || status_errno(status, "cannot write %s", path);
    /* A network file system may tell of a full disk only now, and then never again. */
    if (descriptor >= 0 && close(descriptor) != 0 && written)
        written = status_errno(status, "cannot write %s", path);
    if (written)
        return file_draft_commit(draft, status);
    file_draft_discard(draft);
    return false;
}

bool file_replace(const char *path, const void *bytes, size_t size, scrim_status *status)
{
    file_draft draft;
    return draft_begin(&draft, path, 0, status) && draft_fill(&draft, path, bytes, size, status);
}

bool file_replace_racing(const char *path, const void *bytes, size_t size, scrim_status *status)
{
    file_draft draft;
    return file_draft_begin(&draft, path, status) && draft_fill(&draft, path, bytes, size, status);
}

bool file_create(const char *path, const void *bytes, size_t size, scrim_status *status)
{
    int claim = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (claim < 0)
        return errno == EEXIST ? status_fail(status, "%s already exists, and is left as it is", path)
                               : status_errno(status, "cannot write %s", path);
    close(claim);
    if (file_replace(path, bytes, size, status))
        return true;
    unlink(path);
    return false;
}

file_stamp file_stamp_of(const char *path)
{
    struct stat facts;
    if (stat(path, &facts) != 0)
        return (file_stamp){0};
    return (file_stamp){.modified_ns = facts.st_mtim.tv_sec * NS_PER_SECOND + facts.st_mtim.tv_nsec,
                        .size = facts.st_size,
                        .inode = facts.st_ino,
                        .exists = true,
                        .regular = S_ISREG(facts.st_mode)};
}

bool file_stamp_equal(file_stamp a, file_stamp b)
{
    return a.modified_ns == b.modified_ns && a.size == b.size && a.inode == b.inode && a.exists == b.exists;
}

bool folder_list(const char *folder, void (*visit)(void *context, const char *name), void *context,
                 scrim_status *status)
{
    DIR *listing = opendir(folder);
    if (!listing)
        return status_errno(status, "cannot read the folder %s", folder);
    for (const struct dirent *entry; (entry = readdir(listing));)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            visit(context, entry->d_name);
    closedir(listing);
    return true;
}

bool folder_create(const char *folder, scrim_status *status)
{
    return mkdir(folder, 0777) == 0 || errno == EEXIST || status_errno(status, "cannot make the folder %s", folder);
}
