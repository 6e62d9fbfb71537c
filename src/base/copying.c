#include "base/copying.h"

#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/memory.h"
#include "base/path.h"

enum { PIECE_BYTES = 4 << 20, MOST_OPEN_FOLDERS = 16 };

static void note_entry(void *any, const char *name)
{
    (void)name;
    *(bool *)any = true;
}

char *folder_draft_begin(const char *folder, scrim_status *status)
{
    bool has_entries = false;
    if (file_stamp_of(folder).exists && (!folder_list(folder, note_entry, &has_entries, NULL) || has_entries)) {
        status_set(status, "%s is there already and is not an empty folder, so it is left as it is", folder);
        return NULL;
    }
    char *whole = path_absolute(folder), *holder = path_folder(whole);
    char *draft = text_format("%s/.scrim-%ld", holder, (long)getpid());
    if (mkdir(draft, 0777) != 0) {
        status_set_errno(status, "cannot make %s", folder);
        free(draft);
        draft = NULL;
    }
    free(holder);
    free(whole);
    return draft;
}

bool folder_draft_commit(const char *draft, const char *folder, scrim_status *status)
{
    char *whole = path_absolute(folder);
    const bool good = rename(draft, whole) == 0 || status_errno(status, "cannot make %s", folder);
    file_sync_folder_of(whole);
    free(whole);
    return good;
}

static int remove_entry(const char *path, const struct stat *facts, int kind, struct FTW *where)
{
    (void)facts;
    (void)kind;
    (void)where;
    remove(path);
    return 0;
}

void folder_draft_discard(const char *draft)
{
    nftw(draft, remove_entry, MOST_OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

static bool make_way(const char *path, scrim_status *status)
{
    char *folder = path_folder(path);
    const bool good = file_stamp_of(folder).exists || (make_way(folder, status) && folder_create(folder, status));
    free(folder);
    return good;
}

bool file_copy(const char *from, const char *to, bool (*heard)(void *context, int64_t bytes, scrim_status *status),
               void *context, scrim_status *status)
{
    if (!file_stamp_of(from).regular)
        return status_fail(status, "%s is missing, or is not a file", from);
    const int source = open(from, O_RDONLY | O_CLOEXEC);
    if (source < 0)
        return status_errno(status, "cannot read %s", from);
    bool good = make_way(to, status);
    const int copy = good ? open(to, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666) : -1;
    good = good && (copy >= 0 || status_errno(status, "cannot write a copy of %s", from));
    char *piece = memory_resize(NULL, PIECE_BYTES);
    for (ssize_t size; good && (size = read(source, piece, PIECE_BYTES)) != 0;)
        good = (size > 0 || status_errno(status, "cannot read %s", from)) &&
               (file_write_all(copy, piece, (size_t)size) || status_errno(status, "cannot write a copy of %s", from)) &&
               heard(context, size, status);
    good = good && (fsync(copy) == 0 || status_errno(status, "cannot write a copy of %s", from));
    free(piece);
    if (copy >= 0)
        close(copy);
    close(source);
    return good;
}
