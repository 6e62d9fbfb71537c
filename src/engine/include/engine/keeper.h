/* What a live show needs done that may touch the disk: telling it the time of day, and writing down where it is, in
 * SHOW.position, so that it can be resumed after a crash. */
#pragma once

#include "engine/engine.h"

/* Before the engine starts: sends the inputs that put the show where it was written down to be. False if it was not. */
bool keeper_resume(engine *running, const char *show_path, const logger *log);

/* In place of that: warns of where a show that crashed was, since that is about to be written over. */
void keeper_tell_of_crash(engine *running, const char *show_path, const logger *log);

typedef struct keeper keeper;

/* Create it just before the engine starts, and destroy it before the engine stops. */
keeper *keeper_create(engine *running, const char *show_path, logger log);
/* Removes the file: a show that was closed has nothing to resume. */
void keeper_destroy(keeper *self);
