/* A show file that is not running, for the Python package. It is checked and edited by the same rules as a running
 * one, but no media or model is opened. These functions are private to that package, and change with it.
 *
 * One thread at a time may use a show. What a function returns belongs to the show, until the next call on it. */
#pragma once

#include <scrim/status.h>

#include "doc/store.h"
#include "geometry/mesh.h"
#include "rules/chains.h"
#include "show/schedule.h"

typedef struct scrim_offline {
    document *doc;
    store *file;     /* null unless it is open for editing */
    json_t *on_disk; /* the entities that the file and its journal amount to */
    schedule_indexer *indexer;
    chain_reviewer *chains;
    json_t *bake_files; /* that have been read, by the handles of their entities */
    problems warnings;
    char *text;       /* last handed out */
    const mesh *lent; /* likewise */
} scrim_offline;

/* Gives each enabled bake what its file holds, for an edit that needs poses. */
bool offline_read_bakes(scrim_offline *self, scrim_status *status);

/* `mode` is one of <scrim/show.h>. Editing takes the lock and brings back a journal's edits, but new ones stay in
 * memory until they are saved, so a script that fails halfway leaves nothing behind. */
SCRIM_API scrim_offline *scrim_offline_open(const char *path, int32_t mode, scrim_status *status);
SCRIM_API void scrim_offline_close(scrim_offline *self);
SCRIM_API bool scrim_offline_save(scrim_offline *self, scrim_status *status);

/* As scrim_show_edit(), and "clear" removes everything. */
SCRIM_API const char *scrim_offline_edit(scrim_offline *self, const char *name, const char *json, const char *group,
                                         bool transient, scrim_status *status);

/* Returns JSON, which is `null` for an entity that does not exist.
 *
 *   entities [id], set [id], schema    as scrim_show_read()
 *   ids [component]                    in byte order
 *   warnings                           those since the last time
 *   modified                           whether it has been edited since it was opened or saved */
SCRIM_API const char *scrim_offline_read(scrim_offline *self, const char *name, const char *argument,
                                         scrim_status *status);

typedef struct scrim_offline_mesh {
    uint32_t vertex_count, triangle_count;
    const float *positions, *normals, *uvs; /* the last two may be null */
    const uint32_t *triangles;
} scrim_offline_mesh;

/* Checks a mesh, writes it beside the show, and makes that the file of the entity's `model`. */
SCRIM_API bool scrim_offline_set_mesh(scrim_offline *self, const char *id, const scrim_offline_mesh *given,
                                      const char *group, bool transient, scrim_status *status);
/* A model's shape, or a file that was kept so. */
SCRIM_API bool scrim_offline_get_mesh(scrim_offline *self, const char *id, scrim_offline_mesh *found,
                                      scrim_status *status);
/* Gives each model that has such a file its mesh, as a running show would have, for an edit that needs their shapes. */
void offline_read_kept_meshes(scrim_offline *self);
