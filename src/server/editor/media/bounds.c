#include "editor/media/bounds.h"

#include <string.h>
#include <sys/stat.h>

#include "base/file.h"
#include "base/memory.h"
#include "base/path.h"
#include "media/pattern.h"

bool bounds_is_plain(const char *path)
{
    for (;; path++) {
        if (!*path || *path == '/' || *path == '.')
            return false;
        if (!(path = strchr(path, '/')))
            return true;
    }
}

static bool leads_within(const char *root, const char *path)
{
    char *real = path_absolute(path), *as_folder = path_join(real, "");
    const bool within = text_starts_with(as_folder, root);
    free(as_folder);
    free(real);
    return within;
}

typedef struct roll_call {
    const char *root;
    bool within;
} roll_call;

static void check_member(void *context, const char *path)
{
    roll_call *call = context;
    struct stat facts;
    if (call->within && lstat(path, &facts) == 0 && S_ISLNK(facts.st_mode))
        call->within = leads_within(call->root, path);
}

bool bounds_hold(const char *folder, const char *path)
{
    if (!bounds_is_plain(path))
        return false;
    char *real = path_absolute(folder), *root = path_join(real, ""), *whole = path_join(root, path);
    roll_call call = {root, .within = leads_within(root, whole)};
    name_pattern pattern;
    if (call.within && pattern_find(whole, &pattern))
        pattern_visit_files(&pattern, check_member, &call);
    free(whole);
    free(root);
    free(real);
    return call.within;
}
