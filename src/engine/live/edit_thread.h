/* The thread that owns a project. */
#pragma once

#include "edit/project.h"

typedef struct edit_thread edit_thread;

/* Publishes the first snapshot. */
edit_thread *edit_thread_create(project *edited, logger log);
void edit_thread_start(edit_thread *self);
void edit_thread_stop(edit_thread *self);
void edit_thread_destroy(edit_thread *self);

/* A job that `changes` nothing publishes no snapshot. */
void edit_thread_run(edit_thread *self, void (*run)(project *edited, void *context), void *context, bool changes);
const scrim_world *edit_thread_latest(edit_thread *self);

/* For the show thread, and free of locks: a snapshot that it has not had yet, or null; and a way to be rid of one. */
const scrim_world *edit_thread_take_fresh(edit_thread *self);
void edit_thread_retire(edit_thread *self, const scrim_world *snapshot);
/* Likewise: where the show is, so that the clips there are looked at first. */
void edit_thread_note_playhead(edit_thread *self, int64_t frame);
