/* The files that a show names, read by workers into shared blocks, so that a slow disk holds up no edit. Each is read
 * once however many use it, and a failure is reported once. A live show reads a file again when it changes, and keeps
 * the last good block if that fails. One thread uses a library.
 *
 * Most users want file_field.h, which does all this for a component's path field. */
#pragma once

#include "doc/problems.h"
#include "ecs/world.h"
#include "files/file_reader.h"

typedef struct file_library file_library;
/* How long a user's file can wait while the show is at `playhead`. Zero if it is needed now. */
typedef int64_t file_patience(const scrim_world *world, scrim_entity user, int64_t playhead);

file_library *file_library_create(scrim_world *world, const char *folder, bool live);
/* Every use must have ended. */
void file_library_destroy(file_library *self);

/* `wake`, which may be null, is called on a worker's thread when there is something to collect. */
void file_library_set_wake(file_library *self, void (*wake)(void *context), void *context);
/* Takes in finished work, and tells the uses. Returns whether any file's block changed. */
bool file_library_collect(file_library *self, problems *found);
/* No new file is read between these two. The second orders them by how long their most pressing user can wait, and puts
 * off all that can, but for the first few. Those are still read, at a gentler pace. */
void file_library_gather(file_library *self);
void file_library_put_off(file_library *self, file_patience *can_wait, int64_t playhead);
/* Takes back the files that are put off and still unread, to be put off in another order. False if there are none. */
bool file_library_regather(file_library *self);
/* Waits until the deadline for the files that are being read for the first time, and are not put off. False if there
 * are none. */
bool file_library_wait(file_library *self, int64_t deadline_ns);

/* Says again what is still wrong with each file. */
void file_library_review(const file_library *self, problems *found);

/* What a file that cannot be used amounts to: an error, or in a live show a warning. */
log_level file_library_failure_level(const file_library *self);

/* Uses that agree in all of this share one block. */
typedef struct file_wish {
    const file_reader *reader;
    const char *name;    /* as the show writes it. With "" no file is looked at, and the reader gets a null path */
    const char *options; /* null, or any text for the reader */
    const void *origin;  /* the shared block for a reader that derives. The name is then "" */
} file_wish;

typedef struct file_use file_use;

typedef struct file_user {
    scrim_entity entity; /* for messages; without one they start with `field`, or else with the file's name */
    const char *field;   /* likewise, as "component/field", or null. It must outlive the use */
    /* Called by file_library_collect() when the file has a new block, or its first reading has failed. It may be null,
     * and must not begin or end a use. */
    void (*take)(void *context, scrim_entity entity, problems *found);
    void *context;
} file_user;

/* If another use has had the file read, its block is there at once, and `take` is not called for it. */
file_use *file_use_begin(file_library *self, const file_wish *wish, const file_user *user);
void file_use_end(file_library *self, file_use *use); /* accepts null */

const char *file_use_name(const file_use *use);
bool file_use_matches(const file_use *use, const file_wish *wish);
/* Whether the first reading is over, for better or worse. */
bool file_use_is_settled(const file_use *use);
/* The last that could be read, or null. It is the library's: retain it to keep it. */
const void *file_use_block(const file_use *use);
