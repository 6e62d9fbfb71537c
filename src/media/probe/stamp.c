#include "media/probe.h"

#include "base/path.h"
#include "base/text.h"
#include "media/pattern.h"

/* The folder lists its files in any order, so each adds to a sum. */
static void add_member(void *context, const char *path)
{
    file_stamp *whole = context, member = file_stamp_of(path);
    uint64_t version = (uint64_t)member.modified_ns ^ member.inode << 32 ^ (uint64_t)member.size;
    whole->inode += (text_hash(path_name(path)) | 1) * version;
    whole->size += member.size;
    whole->exists = true;
}

file_stamp media_stamp(const char *path)
{
    file_stamp whole = file_stamp_of(path);
    name_pattern pattern;
    if (!whole.exists && pattern_find(path, &pattern))
        pattern_visit_files(&pattern, add_member, &whole);
    return whole;
}
