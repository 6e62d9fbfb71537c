/* Edits in time. Each gives the values that make it, as an object that could be merged into the entities. */
#pragma once

#include "doc/document.h"

/* Sets a field in `changes`, taking over the reference to `value`. */
void arrange_put(json_t *changes, const char *id, const char *component, const char *field, json_t *value);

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

typedef struct retiming {
    int64_t cut; /* the frames taken off the layer's head */
    /* Where a key goes, keeping their order. Null moves each back by `cut`. */
    int64_t (*key_frame)(const void *context, int64_t frame);
    const void *context;
} retiming;

/* These add to `changes`: one entity's keys; and the clips and keys of a layer and all that it owns. */
void arrange_keys(const document *doc, const char *id, const retiming *way, json_t *changes);
void arrange_contents(const document *doc, const char *id, const retiming *way, json_t *changes);

/* Gives a layer a new span while its clip, its keys and those of all that it owns stay where they were in time. */
json_t *arrange_trim(const document *doc, const char *id, int64_t start, int64_t end, scrim_status *status);
