#include "storage/backups.h"

#include <string.h>

#include "base/file.h"
#include "base/memory.h"
#include "base/path.h"

enum { BACKUPS_KEPT = 20 };

/* Copies are NUMBER.EXTENSION, and the highest is the newest: unlike the time, that never goes back. */
typedef struct survey {
    const char *extension;
    int64_t oldest, newest, count;
} survey;

static void survey_entry(void *context, const char *name)
{
    survey *seen = context;
    char *end;
    int64_t number = strtoll(name, &end, 10);
    if (number < 1 || number > INT32_MAX || strcmp(end, seen->extension) != 0)
        return;
    seen->oldest = seen->count++ ? MIN(seen->oldest, number) : number;
    seen->newest = MAX(seen->newest, number);
}

static char *copy_path(const char *folder, int64_t number, const char *extension)
{
    return text_format("%s/%06lld%s", folder, (long long)number, extension);
}

static char *keep(const char *show_path, const text_buffer *content, const char *extension, int64_t most,
                  scrim_status *status)
{
    char *folder = text_format("%s.backups", show_path), *path = NULL;
    survey seen = {.extension = extension};
    if (folder_create(folder, status) && folder_list(folder, survey_entry, &seen, status))
        path = copy_path(folder, seen.newest + 1, extension);
    if (path && !file_replace(path, content->data, content->size, status)) {
        free(path);
        path = NULL;
    }
    if (path && seen.count >= most) {
        char *oldest = copy_path(folder, seen.oldest, extension);
        file_remove(oldest);
        free(oldest);
    }
    free(folder);
    return path;
}

bool backups_keep_show(const char *show_path, const char *about_to_write, scrim_status *status)
{
    if (!file_stamp_of(show_path).exists)
        return true;
    text_buffer old = {0};
    bool good = file_read(show_path, SIZE_MAX, &old, status);
    if (good && !text_equal(old.data, about_to_write)) {
        char *path = keep(show_path, &old, ".scrim", BACKUPS_KEPT, status);
        good = path != NULL;
        free(path);
    }
    free(old.data);
    return good;
}

char *backups_keep_file(const char *show_path, const char *path, scrim_status *status)
{
    text_buffer content = {0};
    char *copy = NULL;
    if (file_read(path, SIZE_MAX, &content, status))
        copy = keep(show_path, &content, path_extension(path), INT64_MAX, status);
    free(content.data);
    return copy;
}
