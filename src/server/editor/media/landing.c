#include "editor/media/landing.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <time.h>
#include <unistd.h>

#include "base/file.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/process.h"
#include "editor/media/bounds.h"
#include "editor/media/kinds.h"

enum {
    LONGEST_STEM_BYTES = 200,
    LONGEST_NAME_BYTES = 2000,
    MOST_NUMBERS = 10000,
    SPARE_BYTES = 64 << 20,    /* so that the journal can still be written */
    UNSYNCED_BYTES = 16 << 20, /* so that syncing the journal never waits for much more */
    ABANDONED_SECONDS = 600,
};

static const char draft_mark[] = ".upload-";

/* A show reads "\" as "/", and cannot name a file with a control character. A leading dot would hide it. */
static void add_tidy_part(text_buffer *path, const char *part, size_t size)
{
    size_t kept = MIN(size, LONGEST_STEM_BYTES);
    while (kept < size && !text_is_utf8(part, kept))
        kept--;
    text_add(path, "/");
    for (size_t i = 0; i < kept; i++) {
        const bool odd = (unsigned char)part[i] < ' ' || part[i] == '\\' || (i == 0 && part[i] == '.');
        text_add_bytes(path, odd ? "_" : &part[i], 1);
    }
    if (!size)
        text_add(path, "_");
}

static char *path_for(const file_kind *kind, const char *name)
{
    text_buffer path = {0};
    text_add(&path, kind->folder);
    const char *own = path_name(name), *extension = path_extension(name);
    for (const char *part = name; !kind->flat && part < own; part += strcspn(part, "/") + 1) {
        const size_t size = strcspn(part, "/");
        if (part != name || size != strlen(kind->folder) || strncmp(part, kind->folder, size) != 0)
            add_tidy_part(&path, part, size);
    }
    add_tidy_part(&path, own, (size_t)(extension - own));
    text_add(&path, extension);
    return text_take(&path);
}

/* The last folder on the file's way that exists, which is on the disk where the file will be. */
static char *nearest_folder(const landing *self)
{
    char *path = path_join(self->show_folder, self->path);
    do {
        char *shorter = path_folder(path);
        free(path);
        path = shorter;
    } while (!file_stamp_of(path).exists && !text_equal(path, "."));
    return path;
}

static bool has_room(const landing *self, int64_t bytes, scrim_status *status)
{
    char *folder = nearest_folder(self);
    struct statvfs disk;
    const bool known = statvfs(folder, &disk) == 0 && disk.f_blocks > 0;
    free(folder);
    const double room = known ? MAX((double)disk.f_bavail * (double)disk.f_frsize - SPARE_BYTES, 0) : 0;
    errno = ENOSPC;
    return !known || (double)bytes <= room ||
           status_errno(status, "it needs %.0f MB, and the show's disk can spare %.0f", (double)bytes / 1e6,
                        room / 1e6);
}

static bool stays_inside(const landing *self, scrim_status *status)
{
    char *holder = path_folder(self->path);
    const bool inside = bounds_hold(self->show_folder, holder) ||
                        status_fail(status, "\"%s\" is a link that leads out of the show's folder", holder);
    free(holder);
    return inside;
}

bool landing_plan(landing *self, const char *show_folder, const char *name, int64_t bytes, scrim_status *status)
{
    *self = (landing){show_folder, .descriptor = -1};
    if (!name || !*name || strlen(name) > LONGEST_NAME_BYTES)
        return status_fail(status, "it needs a \"name\" of at most %d bytes", LONGEST_NAME_BYTES);
    if (*name == '/' || text_starts_with(name, "../") || strstr(name, "/../"))
        return status_fail(status, "\"%s\" leads out of the show's folder", name);
    const file_kind *kind = file_kind_of(name);
    if (!kind)
        return status_fail(status, "by its name, it is no video, still, sound, model, LUT, colour config, shader, font "
                                   "or file of templates");
    self->path = path_for(kind, name);
    return stays_inside(self, status) && has_room(self, bytes, status);
}

static void remove_if_abandoned(void *folder, const char *name)
{
    if (!text_starts_with(name, draft_mark) || !text_equal(path_extension(name), ".part"))
        return;
    char *path = path_join(folder, name);
    struct stat facts;
    if (lstat(path, &facts) == 0 && time(NULL) - facts.st_mtime > ABANDONED_SECONDS)
        file_remove(path);
    free(path);
}

/* Only a crash leaves a draft, and it is in some folder on a file's way. */
static void sweep(const landing *self)
{
    for (const char *end = self->path; end; end = strchr(end + 1, '/')) {
        char *folder = text_format("%s/%.*s", self->show_folder, (int)(end - self->path), self->path);
        folder_list(folder, remove_if_abandoned, folder, NULL);
        free(folder);
    }
}

bool landing_begin(landing *self, scrim_status *status)
{
    uint64_t mark;
    if (!process_random(&mark, sizeof mark, status))
        return false;
    sweep(self);
    char *folder = nearest_folder(self);
    self->draft = text_format("%s/%s%" PRIx64 ".part", folder, draft_mark, mark);
    free(folder);
    self->descriptor = open(self->draft, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    return self->descriptor >= 0 || status_errno(status, "cannot write %s", self->path);
}

static bool sync_draft(landing *self, scrim_status *status)
{
    self->synced = self->written;
    return fdatasync(self->descriptor) == 0 || errno == EINVAL || status_errno(status, "cannot write %s", self->path);
}

bool landing_write(landing *self, const void *bytes, size_t size, scrim_status *status)
{
    if (!file_write_all(self->descriptor, bytes, size))
        return status_errno(status, "cannot write %s", self->path);
    self->written += (int64_t)size;
    return self->written - self->synced < UNSYNCED_BYTES || sync_draft(self, status);
}

static bool equals_draft(const landing *self, const char *path)
{
    const int other = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOFOLLOW);
    struct stat facts;
    bool same = other >= 0 && fstat(other, &facts) == 0 && S_ISREG(facts.st_mode) && facts.st_size == self->written;
    char ours[1 << 16], theirs[sizeof ours];
    for (ssize_t at = 0, got; same && at < self->written; at += got) {
        got = pread(self->descriptor, ours, sizeof ours, at);
        same = got > 0 && pread(other, theirs, (size_t)got, at) == got && memcmp(ours, theirs, (size_t)got) == 0;
    }
    if (other >= 0)
        close(other);
    return same;
}

static bool make_folders(const landing *self, scrim_status *status)
{
    bool good = true;
    for (const char *end = self->path; good && (end = strchr(end + 1, '/'));) {
        char *folder = text_format("%s/%.*s", self->show_folder, (int)(end - self->path), self->path);
        if (!file_stamp_of(folder).exists && (good = folder_create(folder, status)))
            file_sync_folder_of(folder);
        free(folder);
    }
    return good;
}

/* Fails with EEXIST if the name is taken. Network file systems can do that only by linking. */
static bool claim(const landing *self, const char *path)
{
    return renameat2(AT_FDCWD, self->draft, AT_FDCWD, path, RENAME_NOREPLACE) == 0 ||
           ((errno == EINVAL || errno == ENOSYS) && link(self->draft, path) == 0);
}

static char *numbered_path(const char *path, int number)
{
    const char *extension = path_extension(path);
    return number == 1 ? text_copy(path) : text_format("%.*s-%d%s", (int)(extension - path), path, number, extension);
}

bool landing_commit(landing *self, scrim_status *status)
{
    bool good = sync_draft(self, status) && stays_inside(self, status) && make_folders(self, status), placed = false;
    for (int number = 1; good && !placed; number++) {
        char *name = numbered_path(self->path, number), *path = path_join(self->show_folder, name);
        placed = claim(self, path);
        good = placed || (errno == EEXIST && number < MOST_NUMBERS) || status_errno(status, "cannot write %s", name);
        self->reused = good && !placed && equals_draft(self, path);
        placed = placed || self->reused;
        self->taken = good && !placed && self->exact;
        if (self->taken)
            good = status_fail(status, "another file is called %s", name);
        if (placed) {
            file_sync_folder_of(path);
            free(self->path);
            self->path = text_copy(name);
        }
        free(path);
        free(name);
    }
    return good;
}

void landing_finish(landing *self)
{
    if (self->descriptor >= 0) {
        close(self->descriptor);
        file_remove(self->draft);
    }
    free(self->draft);
    free(self->path);
}
