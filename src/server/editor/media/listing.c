/* GET files: {"files": [FILE...], "complete": BOOL}, all that a show could use of what is in its folder. With ?apart,
 * numbered stills are not taken for sequences. GET named-files: {"files": [FILE...]}, those that the show names, each
 * with its "users". A FILE has "path", "kind", "bytes", and a "version" that changes with it and is "" if it is
 * missing.
 */
#include "editor/routes.h"

#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>

#include "base/file.h"
#include "base/path.h"
#include "doc/paths.h"
#include "editor/media/bounds.h"
#include "editor/media/kinds.h"
#include "media/pattern.h"
#include "media/probe.h"

/* A show may have been saved in a home folder, so the search is bounded, and looks nearby first. */
enum { MOST_FILES = 10000, MOST_LOOKS = 200000, SHORTEST_SEQUENCE = 10, FEWEST_DIGITS = 3 };

typedef struct numbered {
    char *path;
    size_t stem, digits; /* the number lies after the first, and is that long */
} numbered;

typedef struct search {
    const char *root;
    bool apart;
    json_t *files;
    ARRAY(char *) folders; /* from the root, each ending in a slash but for the root itself */
    const char *folder;    /* in hand */
    ARRAY(numbered) stills;
    size_t looks;
} search;

static json_t *file_json(const char *root, const char *path)
{
    char *whole = path_join(root, path);
    const file_stamp stamp = media_stamp(whole);
    free(whole);
    const file_kind *known = file_kind_of(path);
    const char *kind = known ? known->name : "other";
    name_pattern pattern;
    if (!stamp.regular && pattern_find(path, &pattern))
        kind = "sequence";
    const int64_t parts[] = {stamp.modified_ns, stamp.size, (int64_t)stamp.inode};
    return json_pack("{s:s, s:s, s:I, s:o}", "path", path, "kind", kind, "bytes", (json_int_t)stamp.size, "version",
                     stamp.exists ? json_sprintf("%" PRIx64, text_hash_bytes(parts, sizeof parts)) : json_string(""));
}

static bool is_spent(const search *self)
{
    return self->looks >= MOST_LOOKS || json_array_size(self->files) >= MOST_FILES;
}

static void add_file(search *self, const char *path)
{
    if (json_array_size(self->files) < MOST_FILES)
        json_array_append_new(self->files, file_json(self->root, path));
}

static void note_file(search *self, const char *path)
{
    const file_kind *kind = file_kind_of(path);
    const size_t end = (size_t)(path_extension(path) - path);
    size_t stem = end;
    while (stem > 0 && path[stem - 1] >= '0' && path[stem - 1] <= '9')
        stem--;
    if (kind && text_equal(kind->name, "still") && end > stem && !self->apart)
        ARRAY_PUSH(self->stills, (numbered){text_copy(path), stem, end - stem});
    else if (kind && !text_equal(kind->name, "companion"))
        add_file(self, path);
}

/* A link to a folder is not followed: what it leads to is listed anyway, or is outside. */
static void note_entry(void *context, const char *name)
{
    search *self = context;
    if (name[0] == '.' || !text_is_utf8(name, strlen(name)) || is_spent(self))
        return;
    self->looks++;
    char *path = text_format("%s%s", self->folder, name), *whole = path_join(self->root, path);
    struct stat facts = {0};
    lstat(whole, &facts);
    if (S_ISDIR(facts.st_mode) && !text_equal(path_extension(name), ".backups"))
        ARRAY_PUSH(self->folders, text_format("%s/", path));
    else if (S_ISREG(facts.st_mode) ||
             (S_ISLNK(facts.st_mode) && file_stamp_of(whole).regular && bounds_hold(self->root, path)))
        note_file(self, path);
    free(whole);
    free(path);
}

static int compare_names(const numbered *a, const numbered *b)
{
    const int stems = a->stem != b->stem ? COMPARE(a->stem, b->stem) : strncmp(a->path, b->path, a->stem);
    return stems ? stems : strcmp(path_extension(a->path), path_extension(b->path));
}

static int compare_stills(const void *first, const void *second)
{
    const numbered *a = first, *b = second;
    const int names = compare_names(a, b);
    return names ? names : a->digits != b->digits ? COMPARE(a->digits, b->digits) : strcmp(a->path, b->path);
}

/* Slides and photographs are numbered too, but with few digits or with gaps. Returns the name, or null. */
static char *sequence_name(const numbered *run, size_t count)
{
    if (count < SHORTEST_SEQUENCE || run[count - 1].digits < FEWEST_DIGITS)
        return NULL;
    const char *extension = path_extension(run->path);
    char *name = run->digits > 1 ? text_format("%.*s%%0%zud%s", (int)run->stem, run->path, run->digits, extension)
                                 : text_format("%.*s%%d%s", (int)run->stem, run->path, extension);
    name_pattern pattern;
    int64_t first = 0, last = 0;
    bool fits = pattern_find(name, &pattern);
    for (size_t i = 0; fits && i < count; i++)
        fits = pattern_matches(&pattern, path_name(run[i].path), i ? &last : &first);
    if (fits && (last - first + 1) * 9 <= (int64_t)count * 10)
        return name;
    free(name);
    return NULL;
}

static void add_stills(search *self)
{
    ARRAY_SORT(self->stills, compare_stills);
    for (size_t first = 0, end; first < self->stills.count; first = end) {
        const numbered *run = &self->stills.items[first];
        for (end = first; end < self->stills.count && compare_names(run, &self->stills.items[end]) == 0;)
            end++;
        char *name = sequence_name(run, end - first);
        for (size_t i = 0; i < (name ? 1 : end - first); i++)
            add_file(self, name ? name : run[i].path);
        free(name);
    }
    ARRAY_EACH (each, self->stills)
        free(each->path);
    self->stills.count = 0;
}

static void search_folders(void *context)
{
    search *self = context;
    ARRAY_PUSH(self->folders, text_copy(""));
    for (size_t i = 0; i < self->folders.count && !is_spent(self); i++) {
        self->folder = self->folders.items[i];
        char *whole = text_format("%s/%s", self->root, self->folder);
        folder_list(whole, note_entry, self, NULL);
        free(whole);
        add_stills(self);
    }
    ARRAY_EACH (each, self->folders)
        free(*each);
    ARRAY_FREE(self->folders);
    ARRAY_FREE(self->stills);
}

void editor_route_files(exchange *asked)
{
    search work = {engine_show_folder(asked->running), exchange_parameter(asked, "apart") != NULL, json_array()};
    thread_join(thread_start("scrim-browse", THREAD_BACKGROUND, search_folders, &work));
    exchange_reply_json(asked, 200, json_pack("{s:b, s:o}", "complete", !is_spent(&work), "files", work.files), 0);
}

static void find_users(project *edited, void *users)
{
    *(json_t **)users = doc_paths(project_document(edited));
}

typedef struct named_files {
    const char *root;
    json_t *users, *files;
} named_files;

static void describe_named(void *context)
{
    const named_files *self = context;
    const char *path;
    json_t *ids;
    json_object_foreach (self->users, path, ids) {
        json_t *file = file_json(self->root, path);
        json_object_set(file, "users", ids);
        json_array_append_new(self->files, file);
    }
}

void editor_route_named_files(exchange *asked)
{
    named_files work = {engine_show_folder(asked->running), .files = json_array()};
    engine_read(asked->running, find_users, &work.users);
    thread_join(thread_start("scrim-browse", THREAD_BACKGROUND, describe_named, &work));
    json_decref(work.users);
    exchange_reply_json(asked, 200, json_pack("{s:o}", "files", work.files), 0);
}
