#include "doc/store.h"

#include <string.h>

#include "base/file.h"
#include "base/path.h"
#include "doc/limits.h"
#include "model/steps.h"
#include "storage/backups.h"
#include "storage/journal.h"

struct store {
    document *doc;
    char *name, *path; /* as it was given, and with links followed */
    file_lock *lock;
    journal log;
    json_t *saved;          /* the entities that the file has */
    bool edited;            /* since then, though perhaps back to the same */
    file_stamp known, seen; /* of the file when it was last dealt with, and last looked at */
};

/* Loads the document. Leaves the file's text in `text`. */
static bool load(document *target, const char *path, text_buffer *text, problems *found)
{
    scrim_status status;
    json_t *root = NULL;
    if (file_read(path, FORMAT_LARGEST_FILE_BYTES, text, &status))
        root = format_parse(doc_format(target), text->data, text->size, "entities", path, &status);
    if (!root) {
        problems_add(found, LOG_ERROR, "%s", status.message);
        return false;
    }
    doc_load(target, root, found);
    json_decref(root);
    return true;
}

bool store_read(document *target, const char *path, problems *found)
{
    text_buffer text = {0};
    bool loaded = load(target, path, &text, found);
    char *journal_path = journal_path_for(path);
    journal_content content = {0};
    if (loaded && journal_read(journal_path, text_hash_bytes(text.data, text.size), &content, NULL) &&
        json_array_size(content.patches))
        problems_add(found, LOG_WARNING, "%s has unsaved edits, which are left out; play it and save to keep them",
                     path);
    json_decref(content.patches);
    free(journal_path);
    free(text.data);
    return loaded;
}

static void mark_saved(store *self)
{
    json_decref(self->saved);
    self->saved = json_copy(doc_entities(self->doc));
    self->edited = false;
}

/* Makes the journal one patch, from the file to the document as it is now. */
static bool rewrite_journal(store *self, scrim_status *status)
{
    json_t *steps = json_array();
    patch_add_difference(steps, self->saved, doc_entities(self->doc));
    const bool good = journal_rewrite(&self->log, steps, status);
    json_decref(steps);
    return good;
}

static bool journal_lacks_edits(const store *self)
{
    return self->edited && !journal_is_whole(&self->log);
}

/* The document has the edit already. */
static bool record_edit(void *context, const json_t *steps, scrim_status *status)
{
    store *self = context;
    if (!(journal_lacks_edits(self) ? rewrite_journal(self, status) : journal_add(&self->log, steps, status)))
        return status_prefix(status, "the edit is refused, as it could not be kept safe");
    self->edited = true;
    /* A show that is edited for months and never saved must still fit in memory when it is recovered. */
    if (journal_is_long(&self->log))
        rewrite_journal(self, NULL);
    return true;
}

/* Replays the journal on the file's plain JSON, in the journal's own format version. Returns today's entities. */
static json_t *replay(const store *self, const text_buffer *text, const journal_content *content, size_t *skipped)
{
    const file_format *known = doc_format(self->doc);
    json_t *root = doc_json_parse_again(text->data, text->size);
    int file_version = format_version_of(known, root, "entities", self->name, NULL);
    file_format then = {MAX(content->version, file_version), known->migrations};
    step_runner runner = {.entities = json_incref(json_object_get(root, "entities"))};
    format_migrate(&then, runner.entities, file_version);
    for (size_t i = 0; i < json_array_size(content->patches); i++) {
        const json_t *steps = json_array_get(content->patches, i);
        for (size_t k = 0; k < json_array_size(steps); k++)
            *skipped += !step_run(&runner, json_array_get(steps, k), NULL);
    }
    format_migrate(known, runner.entities, then.version);
    json_decref(root);
    return runner.entities;
}

/* Makes the document have exactly these entities. */
static bool become(store *self, json_t *entities, bool permanent, problems *warnings, scrim_status *status)
{
    patch difference = {.steps = json_array(), .exact = true, .permanent = permanent};
    patch_add_difference(difference.steps, doc_entities(self->doc), entities);
    bool good = doc_apply(self->doc, &difference, warnings, status);
    json_decref(difference.steps);
    return good;
}

/* Applies the steps of each entity on their own. Returns those of the entities that were refused. */
static json_t *apply_each(store *self, json_t *steps_by_id)
{
    json_t *refused = json_object(), *steps;
    const char *id;
    json_object_foreach (steps_by_id, id, steps)
        if (!doc_apply(self->doc, &(patch){.steps = steps, .exact = true, .permanent = true}, NULL, NULL))
            json_object_set(refused, id, steps);
    return refused;
}

/* Comes as near to these entities as it can, so that one value which no longer fits does not cost a night's work. */
static void salvage(store *self, json_t *entities)
{
    json_t *steps = json_array(), *by_id = json_object();
    patch_add_difference(steps, doc_entities(self->doc), entities);
    for (size_t i = 0; i < json_array_size(steps); i++) {
        step each;
        if (!step_parse(json_array_get(steps, i), &each, NULL))
            continue;
        if (!json_object_get(by_id, each.id))
            json_object_set_new(by_id, each.id, json_array());
        json_array_append(json_object_get(by_id, each.id), json_array_get(steps, i));
    }
    /* One entity's change may make room for another's, as where every cue takes the number of the next. */
    for (size_t left = SIZE_MAX; json_object_size(by_id) < left;) {
        left = json_object_size(by_id);
        json_t *refused = apply_each(self, by_id);
        json_decref(by_id);
        by_id = refused;
    }
    json_decref(by_id);
    json_decref(steps);
}

/* For when not all of a journal came back: it must outlast its replacement. */
static void set_journal_aside(const store *self, const char *reason, problems *found)
{
    scrim_status status;
    char *copy = backups_keep_file(self->path, self->log.path, &status);
    if (copy)
        problems_add(found, LOG_WARNING, "%s: %s. The journal is kept as %s", self->name, reason, copy);
    else
        problems_add(found, LOG_ERROR, "%s: %s, and %s", self->name, reason, status.message);
    free(copy);
}

static void recover_patches(store *self, const text_buffer *text, const journal_content *content, problems *found)
{
    size_t count = json_array_size(content->patches), skipped = 0;
    scrim_status status;
    json_t *entities = replay(self, text, content, &skipped);
    bool applied = become(self, entities, true, found, &status);
    if (!applied)
        salvage(self, entities);
    json_decref(entities);
    self->edited = true;
    if (!applied) {
        status_set_prefix(&status, "the unsaved edits of some entities no longer fit, and are left out");
        set_journal_aside(self, status.message, found);
        return;
    }
    problems_add(found, LOG_INFO, "%s: recovered %zu unsaved edit%s from its journal", self->name, count,
                 count == 1 ? "" : "s");
    if (content->damaged)
        set_journal_aside(self, "a part of the journal is damaged, and is left out", found);
    else if (skipped)
        set_journal_aside(self, "the file has changed since those edits, and some no longer apply", found);
    else if (!content->file_matches)
        problems_add(found, LOG_WARNING, "%s has changed since those edits; they now lie over it", self->name);
}

static void recover(store *self, const text_buffer *text, problems *found)
{
    scrim_status status;
    journal_content content;
    if (!journal_read(self->log.path, self->log.file_hash, &content, &status))
        problems_add(found, LOG_ERROR, "%s", status.message);
    else if (content.version > self->log.version)
        problems_add(found, LOG_ERROR, "%s is from a newer Scrim", self->log.path);
    else if (json_array_size(content.patches))
        recover_patches(self, text, &content, found);
    else if (content.damaged)
        set_journal_aside(self, "its journal is damaged, and is left out", found);
    if (content.torn && !found->errors)
        problems_add(found, LOG_INFO, "%s: dropped the unfinished end of its journal", self->name);

    /* If the disk is full the old journal stays, and the next edit tries again. */
    if (!found->errors && self->edited)
        rewrite_journal(self, NULL);
    else if (!found->errors)
        journal_restart(&self->log, self->log.file_hash);
    json_decref(content.patches);
}

store *store_open(document *target, const char *path, problems *found)
{
    store *self = NEW(store);
    *self = (store){.doc = target, .name = text_copy(path), .path = path_absolute(path)};
    self->log = (journal){.path = journal_path_for(path), .version = doc_format(target)->version};
    long holder = 0;
    text_buffer text = {0};
    self->lock = file_lock_take(self->path, &holder);
    self->known = self->seen = file_stamp_of(self->path);
    if (!self->lock && holder)
        problems_add(found, LOG_ERROR, "%s is already open in another Scrim (process %ld)", path, holder);
    else if (!self->lock)
        problems_add(found, LOG_ERROR, "%s is already open in another Scrim", path);
    else if (load(target, path, &text, found) && !found->errors) {
        self->log.file_hash = text_hash_bytes(text.data, text.size);
        mark_saved(self);
        recover(self, &text, found);
    }
    free(text.data);
    if (found->errors) {
        store_close(self);
        return NULL;
    }
    doc_set_recorder(target, (doc_recorder){record_edit, self});
    return self;
}

void store_close(store *self)
{
    if (!self)
        return;
    doc_set_recorder(self->doc, (doc_recorder){0});
    if (self->log.file && !store_has_unsaved_edits(self))
        journal_restart(&self->log, self->log.file_hash);
    else if (self->log.file && journal_lacks_edits(self))
        rewrite_journal(self, NULL);
    journal_finish(&self->log);
    file_lock_release(self->lock);
    json_decref(self->saved);
    free(self->name);
    free(self->path);
    free(self);
}

bool store_has_unsaved_edits(const store *self)
{
    return self->edited && !json_equal(self->saved, doc_entities(self->doc));
}

/* Whether the file is neither the one that was loaded or saved last, nor `about_to_write`. */
static bool file_is_anothers(const store *self, const char *about_to_write)
{
    text_buffer text = {0};
    const bool differs = file_read(self->path, FORMAT_LARGEST_FILE_BYTES, &text, NULL) &&
                         text_hash_bytes(text.data, text.size) != self->log.file_hash &&
                         !text_equal(text.data, about_to_write);
    free(text.data);
    return differs;
}

static bool can_be_read_again(const char *text, size_t size, scrim_status *status)
{
    if (size > FORMAT_LARGEST_FILE_BYTES)
        return status_fail(status, "it would be larger than the %zu MiB that can be read",
                           FORMAT_LARGEST_FILE_BYTES >> 20);
    return doc_json_gauge(text, size, "it could not be read again", NULL, status);
}

bool store_save(store *self, problems *warnings, scrim_status *status)
{
    char *text = doc_text(self->doc, doc_entities(self->doc));
    const size_t size = strlen(text);
    const uint64_t hash = text_hash(text);
    const bool overwrites = file_is_anothers(self, text);
    const bool good = can_be_read_again(text, size, status) && backups_keep_show(self->path, text, status) &&
                      (!journal_lacks_edits(self) || rewrite_journal(self, status)) &&
                      journal_announce_save(&self->log, hash, status) && file_replace(self->path, text, size, status);
    free(text);
    if (!good)
        return status_prefix(status, "%s is not saved", self->name);
    journal_restart(&self->log, hash);
    mark_saved(self);
    self->known = self->seen = (file_stamp){0}; /* looked at again, in case it has changed already */
    if (overwrites)
        problems_add(warnings, LOG_WARNING, "%s had been changed by something else; that version is in %s.backups",
                     self->name, self->name);
    return true;
}

static bool reload(store *self, const text_buffer *text, problems *found, scrim_status *status)
{
    if (store_has_unsaved_edits(self))
        return status_fail(status, "it has unsaved edits. Save them, or undo them and save the file again");
    json_t *root = format_parse(doc_format(self->doc), text->data, text->size, "entities", self->name, status);
    if (!root)
        return false;
    doc_set_recorder(self->doc, (doc_recorder){0}); /* the file has it already */
    bool good = become(self, json_object_get(root, "entities"), false, found, status);
    doc_set_recorder(self->doc, (doc_recorder){record_edit, self});
    if (good) {
        doc_keep_others(self->doc, root, found);
        journal_restart(&self->log, text_hash_bytes(text->data, text->size));
        mark_saved(self);
    }
    json_decref(root);
    return good;
}

void store_follow_file(store *self, problems *found)
{
    file_stamp now = file_stamp_of(self->path);
    bool at_rest = file_stamp_equal(now, self->seen);
    self->seen = now;
    if (!at_rest || file_stamp_equal(now, self->known))
        return;
    self->known = now;
    text_buffer text = {0};
    scrim_status status;
    const bool read = file_read(self->path, FORMAT_LARGEST_FILE_BYTES, &text, &status);
    const bool same = read && text_hash_bytes(text.data, text.size) == self->log.file_hash;
    if (!now.exists)
        problems_add(found, LOG_WARNING, "%s is gone from the disk; saving writes it again", self->name);
    else if (read && !same && reload(self, &text, found, &status))
        problems_add(found, LOG_INFO, "%s changed on disk, and is reloaded", self->name);
    else if (!same)
        problems_add(found, LOG_WARNING, "%s changed on disk, but the running show stays as it is: %s", self->name,
                     status.message);
    free(text.data);
}
