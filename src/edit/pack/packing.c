#include "edit/pack.h"

#include <string.h>

#include "base/copying.h"
#include "base/file.h"
#include "base/path.h"
#include "doc/paths.h"
#include "edit/plugins.h"
#include "pack/inventory.h"

typedef struct packing {
    const pack_desc *desc;
    const document *doc;
    inventory needed;
    char *draft;   /* the folder, until it is whole */
    char *outside; /* the folder in it for what lay outside the show's */
    char *common;  /* the start that those files' full paths share */
    int64_t done, total;
} packing;

static char *full_path_of(const packing *self, const char *place)
{
    char *path = path_join(self->needed.folder, place), *from_root = path_relative("/", path);
    free(path);
    return from_root;
}

static bool is_taken(const packing *self, const char *folder)
{
    const size_t length = strlen(folder);
    ARRAY_EACH (each, self->needed.files)
        if (text_starts_with(each->place, folder) && (each->place[length] == '/' || !each->place[length]))
            return true;
    return false;
}

/* They keep their places among each other, so that one which names another still finds it. */
static void make_room_for_outside(packing *self)
{
    self->outside = text_copy("outside");
    for (int number = 2; is_taken(self, self->outside); number++) {
        free(self->outside);
        self->outside = text_format("outside-%d", number);
    }
    ARRAY_EACH (each, self->needed.files) {
        if (!place_is_outside(each->place))
            continue;
        char *path = full_path_of(self, each->place);
        self->common = self->common ? self->common : text_copy(path);
        size_t shared = 0;
        for (size_t i = 0; path[i] && path[i] == self->common[i]; i++)
            shared = path[i] == '/' ? i + 1 : shared;
        self->common[shared] = 0;
        free(path);
    }
}

static char *packed_place(const packing *self, const char *place)
{
    if (!place_is_outside(place))
        return text_copy(place);
    char *path = full_path_of(self, place);
    const bool shares = self->common && text_starts_with(path, self->common);
    char *packed = path_join(self->outside, shares ? path + strlen(self->common) : path_name(path));
    free(path);
    return packed;
}

static bool note_bytes(void *context, int64_t bytes, scrim_status *status)
{
    packing *self = context;
    self->done += bytes;
    return self->desc->progress(self->desc->context, self->done, self->total, status);
}

static bool copy_files(packing *self, scrim_status *status)
{
    ARRAY_EACH (each, self->needed.files)
        self->total += file_stamp_of(each->path).size;
    bool good = true;
    for (size_t i = 0; good && i < self->needed.files.count; i++) {
        const needed_file *each = &self->needed.files.items[i];
        char *place = packed_place(self, each->place), *to = path_join(self->draft, place);
        if (each->spare && !file_stamp_of(each->path).regular)
            log_say(&self->desc->log, LOG_WARNING, "%s is missing, and is left out; nothing in use names it",
                    each->path);
        else
            good = file_copy(each->path, to, note_bytes, self, status);
        free(to);
        free(place);
    }
    return good;
}

/* Takes over the text. */
static bool write_text(const packing *self, const char *place, char *text, scrim_status *status)
{
    char *path = path_join(self->draft, place);
    const bool good = text && file_replace(path, text, strlen(text), status);
    free(path);
    free(text);
    return good;
}

static bool write_documents(const packing *self, const char *name, scrim_status *status)
{
    json_t *new_paths = json_object(), *place;
    const char *written;
    bool good = true;
    json_object_foreach (self->needed.written, written, place) {
        char *packed = packed_place(self, json_string_value(place));
        if (good && json_object_set_new(new_paths, written, json_string(packed)) != 0)
            good = status_fail(status, "%s: the way to it is not UTF-8, so a show cannot name it", written);
        free(packed);
    }
    good = good && write_text(self, name, doc_relinked_text(self->doc, new_paths), status);
    const json_t *files = doc_template_files(self->doc);
    for (size_t i = 0; good && i < json_array_size(files); i++) {
        const char *file = json_string_value(json_array_get(files, i));
        good = write_text(self, json_string_value(json_object_get(new_paths, file)),
                          doc_relinked_templates(self->doc, file, new_paths, status), status);
    }
    json_decref(new_paths);
    return good;
}

/* A file that names another by a full path, or by one that leaves the pack, cannot be mended here. */
static bool stands_alone(const packing *self, const char *name, scrim_status *status)
{
    char *path = path_join(self->draft, name);
    project *packed = project_create(&(project_desc){.path = path});
    problems found = {0};
    bool good = plugins_load(packed, self->desc->plugins, self->desc->plugin_count, status);
    if (good && project_read(packed, &found))
        project_await_media(packed, INT64_MAX, &found);
    inventory needed = inventory_take(project_document(packed));
    ARRAY_EACH (each, needed.files)
        if (place_is_outside(each->place) && file_stamp_of(each->path).exists)
            problems_add(&found, LOG_ERROR,
                         "a model, a shader or a colour config names %s; name it from there by a relative path",
                         each->path);
    good = good && (problems_pass(&found, status) || status_prefix(status, "the packed show would not play elsewhere"));
    inventory_finish(&needed);
    problems_finish(&found);
    project_destroy(packed);
    free(path);
    return good;
}

bool pack_show(const project *opened, const char *show_path, const pack_desc *desc, scrim_status *status)
{
    packing self = {desc, project_document(opened), .draft = folder_draft_begin(desc->folder, status)};
    if (!self.draft)
        return false;
    self.needed = inventory_take(self.doc);
    inventory_add_system_fonts(&self.needed, self.doc);
    for (size_t i = 0; i < desc->plugin_count; i++)
        inventory_add_to_folder(&self.needed, PACK_PLUGINS_FOLDER, desc->plugins[i]);
    make_room_for_outside(&self);

    const char *name = path_name(show_path);
    const bool good = copy_files(&self, status) && write_documents(&self, name, status) &&
                      stands_alone(&self, name, status) && folder_draft_commit(self.draft, desc->folder, status);
    if (good)
        log_say(&desc->log, LOG_INFO, "packed %s and %zu other file%s (%.1f MB) into %s", name, self.needed.files.count,
                self.needed.files.count == 1 ? "" : "s", (double)self.done / 1e6, desc->folder);
    else
        folder_draft_discard(self.draft);
    inventory_finish(&self.needed);
    free(self.draft);
    free(self.outside);
    free(self.common);
    return good;
}
