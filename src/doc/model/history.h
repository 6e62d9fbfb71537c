/* What each author can undo and redo. Steps are kept last first, as step_runner gives an inverse. */
#pragma once

#include <jansson.h>

#include "base/map.h"

typedef enum history_side { HISTORY_UNDO, HISTORY_REDO } history_side;

/* Its zero value is empty. */
typedef struct history {
    map authors;
    uint64_t turns;
} history;

/* A new edit, which ends what could be redone. */
void history_add(history *self, const char *author, const char *group, json_t *inverse);
/* The steps that are next on that side, or null. */
json_t *history_peek(const history *self, const char *author, history_side side);
/* Takes them off, and puts their inverse, unless it is null, on the other side. */
void history_turn(history *self, const char *author, history_side side, json_t *inverse);
void history_finish(history *self);
