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
    json_t *backlog; /* steps that the file must begin with when it is next made; may be null */
    append_file *file;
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

/* Replaces the journal with one that holds only the backlog. */
bool journal_rewrite(journal *self, scrim_status *status);
/* Returns once the steps are on the disk. */
bool journal_add(journal *self, const json_t *steps, scrim_status *status);
/* Call before the show file is replaced by one with this hash, so that a crash in between replays nothing twice. */
bool journal_announce_save(journal *self, uint64_t file_hash, scrim_status *status);
/* The show file has everything now. */
void journal_restart(journal *self, uint64_t file_hash);
void journal_finish(journal *self);
