#include "media/pattern.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"

#define DIGITS "0123456789"
#define MAX_DIGITS 15

bool pattern_find(const char *path, name_pattern *pattern)
{
    bool found = false;
    for (const char *mark = path_name(path); (mark = strchr(mark, '%')); mark++) {
        size_t length = strspn(mark + 1, DIGITS);
        long digits = length ? strtol(mark + 1, NULL, 10) : 1;
        if (mark[1 + length] == 'd' && digits <= MAX_DIGITS) {
            *pattern = (name_pattern){.path = path, .mark = mark, .suffix = mark + length + 2, .digits = (int)digits};
            found = true;
        }
    }
    return found;
}

char *pattern_path(const name_pattern *pattern, int64_t number)
{
    return text_format("%.*s%0*" PRId64 "%s", (int)(pattern->mark - pattern->path), pattern->path, pattern->digits,
                       number, pattern->suffix);
}

bool pattern_matches(const name_pattern *pattern, const char *name, int64_t *number)
{
    size_t before = (size_t)(pattern->mark - path_name(pattern->path)), around = before + strlen(pattern->suffix);
    size_t length = strlen(name);
    if (length <= around || length - around > MAX_DIGITS || strspn(name + before, DIGITS) < length - around)
        return false;
    *number = 0;
    for (size_t i = 0; i < length - around; i++)
        *number = *number * 10 + (name[before + i] - '0');
    char *path = pattern_path(pattern, *number);
    bool same = text_equal(path_name(path), name);
    free(path);
    return same;
}

typedef struct file_visitor {
    const name_pattern *pattern;
    void (*visit)(void *context, const char *path);
    void *context;
} file_visitor;

static void visit_if_matching(void *context, const char *name)
{
    const file_visitor *visitor = context;
    int64_t number;
    if (!pattern_matches(visitor->pattern, name, &number))
        return;
    char *path = pattern_path(visitor->pattern, number);
    visitor->visit(visitor->context, path);
    free(path);
}

void pattern_visit_files(const name_pattern *pattern, void (*visit)(void *context, const char *path), void *context)
{
    char *folder = path_folder(pattern->path);
    folder_list(folder, visit_if_matching, &(file_visitor){pattern, visit, context}, NULL);
    free(folder);
}
