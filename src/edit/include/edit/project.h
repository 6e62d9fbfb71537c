/* An open show, on the editing side: its document, its file, what is known of its media, and the snapshots that it
 * publishes. One thread uses a project. */
#pragma once

#include "doc/document.h"

typedef struct project project;

typedef struct project_desc {
    const char *path; /* of the show file, which need not exist until it is loaded; null for a show in memory */
    bool live;        /* media that fails is only a warning, and files that are replaced on disk are read again */
} project_desc;

/* Its world has the built-in components. Register any others, then load it in one of the three ways. */
project *project_create(const project_desc *desc);
void project_destroy(project *self);

/* Each returns false if there is nothing further to be learned of the show; look at `found` for errors either way. */
bool project_read(project *self, problems *found);
bool project_open_for_editing(project *self, problems *found);
bool project_read_json(project *self, json_t *root, problems *found);

document *project_document(const project *self);

/* Brings what is derived up to date after edits, and takes in what the workers have found out about media. Returns
 * whether any of that was news. */
bool project_update(project *self, problems *found);
/* `follow`, which may be null, is called at the end of each update. */
void project_set_follower(project *self, void (*follow)(void *context), void *context);
/* The part of that which warns of mistakes in the chains that have changed. `found` may be null. */
void project_review_chains(project *self, problems *found);
/* `wake`, which may be null, is called on a worker's thread when there is something for an update to take in. */
void project_set_wake(project *self, void (*wake)(void *context), void *context);
/* Updates until every file has been looked at, or until the deadline on clock_now_ns(). */
void project_await_media(project *self, int64_t deadline_ns, problems *found);
/* Likewise, but of many clips only for those that playing from the start needs first. Workers go on with the others. */
void project_await_opening(project *self, int64_t deadline_ns, problems *found);
/* Has those others looked at in the order of their distance from this frame of the show. Call it a few times a second.
 */
void project_follow_playhead(project *self, int64_t frame);
/* Takes in changes to the show file, its template files and its shaders. Call it a few times a second. */
void project_follow_files(project *self, problems *found);

/* Everything that is wrong with the show as it now is, which `scrim check` would tell of, but for fonts. Update first.
 * It costs the whole show, and reads no file. */
void project_review(project *self, problems *found);

/* A shared block. Update first. */
const scrim_world *project_snapshot(project *self);

/* These need a project that is open for editing. */
bool project_save(project *self, problems *warnings, scrim_status *status);
bool project_has_unsaved_edits(const project *self);
