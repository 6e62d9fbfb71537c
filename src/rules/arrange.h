/* Edits in time. Each gives the values that make it, as an object that could be merged into the entities. */
#pragma once

#include "doc/document.h"

/* The frames at which these entities stand: a layer's start, a break's or a cue's frame. */
json_t *arrange_frames(const document *doc, const json_t *ids);
/* Adds to each number in such an object. */
void arrange_shift(json_t *frames, int64_t by);
/* Its lowest number, or 0. */
int64_t arrange_earliest(json_t *frames);

/* Adds to `changes` a move of the layers by some tracks. */
void arrange_change_tracks(const document *doc, const json_t *ids, int64_t by, json_t *changes);

/* A layer's first frame and the one after its last. */
bool arrange_span(const document *doc, const char *id, int64_t span[2], scrim_status *status);
/* Gives a layer a new span while its clip, its keys and those of all that it owns stay where they were in time. */
json_t *arrange_trim(const document *doc, const char *id, int64_t start, int64_t end, scrim_status *status);
