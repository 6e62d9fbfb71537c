#include "media/probe.h"

#include "base/memory.h"
#include "base/path.h"
#include "base/text.h"
#include "media/pattern.h"

typedef struct tally {
    name_pattern pattern;
    file_stamp whole;
} tally;

/* The folder lists its files in any order, so each adds to a sum. */
static void add_member(void *context, const char *name)
{
    tally *sum = context;
    int64_t number;
    if (!pattern_matches(&sum->pattern, name, &number))
        return;
    char *path = pattern_path(&sum->pattern, number);
    file_stamp member = file_stamp_of(path);
    free(path);
    uint64_t version = (uint64_t)member.modified_ns ^ member.inode << 32 ^ (uint64_t)member.size;
    sum->whole.inode += (text_hash(name) | 1) * version;
    sum->whole.size += member.size;
    sum->whole.exists = true;
}

file_stamp media_stamp(const char *path)
{
    tally sum = {.whole = file_stamp_of(path)};
    if (sum.whole.exists || !pattern_find(path, &sum.pattern))
        return sum.whole;
    char *folder = path_folder(path);
    folder_list(folder, add_member, &sum, NULL);
    free(folder);
    return sum.whole;
}
