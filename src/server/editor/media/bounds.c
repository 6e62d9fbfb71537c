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
    name_pattern pattern;
    bool within;
} roll_call;

static void check_member(void *context, const char *name)
{
    roll_call *call = context;
    int64_t number;
    if (!call->within || !pattern_matches(&call->pattern, name, &number))
        return;
    char *member = pattern_path(&call->pattern, number);
    struct stat facts;
    if (lstat(member, &facts) == 0 && S_ISLNK(facts.st_mode))
        call->within = leads_within(call->root, member);
    free(member);
}

bool bounds_hold(const char *folder, const char *path)
{
    if (!bounds_is_plain(path))
        return false;
    char *real = path_absolute(folder), *root = path_join(real, ""), *whole = path_join(root, path);
    roll_call call = {root, .within = leads_within(root, whole)};
    if (call.within && pattern_find(whole, &call.pattern)) {
        char *holder = path_folder(whole);
        folder_list(holder, check_member, &call, NULL);
        free(holder);
    }
    free(whole);
    free(root);
    free(real);
    return call.within;
}
