/* Bakes a running show, one bake at a time, on a thread of low priority. Any thread may use these. */
#pragma once

#include "engine/engine.h"

typedef struct baker baker;

baker *engine_baker(engine *running);

typedef enum baker_state { BAKER_IDLE, BAKER_BAKING, BAKER_DONE, BAKER_CANCELLED, BAKER_FAILED } baker_state;

/* Of the latest bake. */
typedef struct baker_report {
    baker_state state;
    int64_t start, end, frames_done;
    scrim_entity made; /* its layer, once it is done */
    scrim_status failure;
} baker_report;

baker_report baker_report_of(baker *self);

/* It simulates the show as it is now, and ends with one edit by `author`, who may be null. Whatever was edited
 * meanwhile is kept, and may make the bake stale. False if one is under way. */
bool baker_start(baker *self, int64_t start, int64_t end, const char *author, scrim_status *status);
/* Returns once it has ended: as cancelled, with the show as it was, unless it was done first. */
void baker_cancel(baker *self);
