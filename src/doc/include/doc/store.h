/* A document's place on disk: its file, and when it is open for editing, its lock, journal and backups. */
#pragma once

#include "doc/document.h"

typedef struct store store;

/* Loads a file into a new document, and changes nothing on disk. Returns false if it is not even a show. */
bool store_read(document *target, const char *path, problems *found);

/* Locks and loads a file, brings back the edits that were not saved, and from then on journals each one before it takes
 * effect. Returns null after any error. The document must outlive the store. */
store *store_open(document *target, const char *path, problems *found);
/* Unsaved edits stay in the journal. */
void store_close(store *self);

bool store_save(store *self, problems *warnings, scrim_status *status);
bool store_has_unsaved_edits(const store *self);

/* If the file has been changed by something else and has come to rest, takes it in as one undoable patch, or says in
 * `found` why not. Call it a few times a second. */
void store_follow_file(store *self, problems *found);
