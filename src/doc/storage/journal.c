#include "storage/journal.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/path.h"
#include "doc/limits.h"

enum { HASH_DIGITS = 16, LONG_BYTES = 4 << 20 };
#define LARGEST_JOURNAL_BYTES ((size_t)8 << 30)

char *journal_path_for(const char *show_path)
{
    char *real = path_absolute(show_path), *path = text_format("%s.journal", real);
    free(real);
    return path;
}

static void add_line(text_buffer *out, const json_t *value)
{
    char *text = doc_json_text(value, 0);
    text_add_format(out, "%016" PRIx64 " %s\n", text_hash(text), text);
    free(text);
}

static void add_marker(text_buffer *out, int version, uint64_t file_hash)
{
    json_t *marker = json_pack("{s:i, s:o}", "scrim", version, "file", json_sprintf("%016" PRIx64, file_hash));
    add_line(out, marker);
    json_decref(marker);
}

static json_t *parse_line(const char *line, size_t size)
{
    if (size <= HASH_DIGITS || line[HASH_DIGITS] != ' ')
        return NULL;
    const char *text = line + HASH_DIGITS + 1;
    size -= HASH_DIGITS + 1;
    return strtoull(line, NULL, 16) == text_hash_bytes(text, size) ? doc_json_parse_again(text, size) : NULL;
}

static void take_line(journal_content *content, json_t *line, uint64_t file_hash)
{
    content->damaged |= content->torn;
    content->torn = !line;
    if (json_is_array(line))
        json_array_append(content->patches, line);
    const char *hash = json_string_value(json_object_get(line, "file"));
    if (!hash)
        return;
    content->version = (int)json_integer_value(json_object_get(line, "scrim"));
    if (strtoull(hash, NULL, 16) == file_hash) {
        json_array_clear(content->patches);
        content->file_matches = true;
        content->damaged = false;
    }
}

bool journal_read(const char *path, uint64_t file_hash, journal_content *content, scrim_status *status)
{
    *content = (journal_content){0};
    if (!file_stamp_of(path).exists)
        return true;
    text_buffer text = {0};
    bool good = file_read(path, LARGEST_JOURNAL_BYTES, &text, status);
    content->patches = good ? json_array() : NULL;
    for (size_t at = 0; good && at < text.size;) {
        const char *end = memchr(text.data + at, '\n', text.size - at);
        size_t size = end ? (size_t)(end - text.data) - at : text.size - at;
        json_t *line = parse_line(text.data + at, size);
        take_line(content, line, file_hash);
        json_decref(line);
        at += size + 1;
    }
    free(text.data);
    return good;
}

bool journal_is_whole(const journal *self)
{
    return append_file_is_in_place(self->file);
}

bool journal_is_long(const journal *self)
{
    return self->added_bytes > MAX(self->first_bytes, LONG_BYTES);
}

bool journal_rewrite(journal *self, const json_t *steps, scrim_status *status)
{
    text_buffer text = {0};
    add_marker(&text, self->version, self->file_hash);
    if (steps)
        add_line(&text, steps);
    const bool replaced = file_replace(self->path, text.data, text.size, status);
    free(text.data);
    self->first_bytes = text.size;
    self->added_bytes = 0; /* even after a failure, so that a full disk is not tried at every edit */
    if (!replaced)
        return false;
    append_file_close(self->file);
    self->file = append_file_open(self->path, status);
    return self->file != NULL;
}

static bool append(journal *self, text_buffer *line, scrim_status *status)
{
    bool good = (journal_is_whole(self) || journal_rewrite(self, NULL, status)) &&
                append_file_add(self->file, line->data, line->size, status);
    self->added_bytes += line->size;
    free(line->data);
    return good;
}

bool journal_add(journal *self, const json_t *steps, scrim_status *status)
{
    text_buffer line = {0};
    add_line(&line, steps);
    return append(self, &line, status);
}

bool journal_announce_save(journal *self, uint64_t file_hash, scrim_status *status)
{
    if (!self->file)
        return true;
    text_buffer line = {0};
    add_marker(&line, self->version, file_hash);
    return append(self, &line, status);
}

void journal_restart(journal *self, uint64_t file_hash)
{
    append_file_close(self->file);
    self->file = NULL;
    self->file_hash = file_hash;
    if (file_stamp_of(self->path).exists) {
        file_remove(self->path);
        file_sync_folder_of(self->path);
    }
}

void journal_finish(journal *self)
{
    append_file_close(self->file);
    free(self->path);
    *self = (journal){0};
}
