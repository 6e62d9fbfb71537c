/* The edits made since a show file was last saved, in a file beside it.
 *
 * Each line is a checksum of 16 hexadecimal digits, a space, and JSON. A list is a patch's steps. An object,
 * {"scrim": VERSION, "file": HASH}, says that at this point the show was the file with that hash: one begins the
 * journal, and saving adds one just before it replaces the file. */
#pragma once

#include "base/durable.h"
#include "doc/format.h"

/* Its file is made when the first patch comes. */
typedef struct journal {
    char *path;
    int version;
    uint64_t file_hash;
    append_file *file;
    size_t first_bytes, added_bytes; /* that the file was made with, and has gained since */
} journal;

typedef struct journal_content {
    json_t *patches;   /* null if there is no journal */
    int version;       /* of the format that they are in */
    bool file_matches; /* they were made on the show file as it is now */
    bool torn;         /* a last line was unfinished, and is left out */
    bool damaged;      /* an earlier line was unreadable, and is left out */
} journal_content;

char *journal_path_for(const char *show_path);
bool journal_read(const char *path, uint64_t file_hash, journal_content *content, scrim_status *status);

/* Whether the file is there, with all that it has been given. */
bool journal_is_whole(const journal *self);
/* Whether it has grown so much that it is worth rewriting. */
bool journal_is_long(const journal *self);

/* Replaces the file with one that holds only `steps`, which may be null. If that fails, the old one stays in use. */
bool journal_rewrite(journal *self, const json_t *steps, scrim_status *status);
/* Returns once the steps are on the disk. A journal that is not whole starts afresh with them. */
bool journal_add(journal *self, const json_t *steps, scrim_status *status);
/* Call before the show file is replaced by one with this hash, so that a crash in between replays nothing twice. */
bool journal_announce_save(journal *self, uint64_t file_hash, scrim_status *status);
/* The show file has everything now. */
void journal_restart(journal *self, uint64_t file_hash);
void journal_finish(journal *self);
