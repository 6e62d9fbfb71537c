/* Following a component's path field: each entity's file is read through the library, and the block goes into a private
 * component of that entity, where snapshots share it. To add one, write a file_field and list it in project.c. */
#pragma once

#include "files/file_library.h"

enum { FILE_FIELD_MOST_DEPENDED_ON = 2 };

/* What `check` looks at. */
typedef struct file_field_check {
    const scrim_world *world;
    scrim_entity user;
    const char *name;
    const void *block;
    log_level failure_level;
    problems *found;
} file_field_check;

typedef struct file_field {
    const char *address; /* "component/field" of a text field in a built-in table */
    const file_reader *reader;
    /* A private component whose only member is an ECS_SHARED_FIELD. An entity has it while it has a block. */
    scrim_component result;

    bool required; /* an empty path is a failure; otherwise it only means that there is no file */
    bool on_show;  /* it is about the entity `show`, which is asked even if it lacks the component */
    bool seamless; /* when the path or the options change, the old block stays until the new one has been read */

    /* Null, or called for each entity with the component. It may add options, point `name`, which starts as the
     * field's value, at other text, or set it to null for no file. A `name` of "" then means no path. */
    void (*wish)(const scrim_world *world, scrim_entity user, const char **name, text_buffer *options);
    /* In place of a path and `wish`, for a reader that derives: gives the block to derive from, and may add options.
     * Null means none, and it may have reported why. It is given no name and no block. */
    const void *(*origin)(const file_field_check *what, text_buffer *options);
    /* The handles of components that those two read too. Any change to one has every entity asked again. */
    uint32_t depends_on[FILE_FIELD_MOST_DEPENDED_ON];
    /* Null, or reports what does not fit between an entity and its block, whenever either changes. */
    void (*check)(const file_field_check *what);
} file_field;

typedef struct file_follower file_follower;

/* `field` must outlive it, and it must be destroyed before the library. */
file_follower *file_follower_create(file_library *library, scrim_world *world, const file_field *field);
void file_follower_destroy(file_follower *self);
/* Follows the entities that changed. */
void file_follower_update(file_follower *self, problems *found);
/* Says again what is still wrong between each entity and its file. Update first. */
void file_follower_review(const file_follower *self, problems *found);
