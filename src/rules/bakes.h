/* The named edits of physics. The schedule must be up to date. */
#pragma once

#include "doc/document.h"

/* Changes nothing, and fills the reply with what another engine needs in order to write a bake of those frames:
 *
 *   {"digest": 16 HEX DIGITS, "end": N, "fps": N, "steps": N IN EACH FRAME, "joints": [ID...],
 *    "bodies": [{"id": ID, "shape": NAME, "size": [X, Y, Z], "middle": [X, Y, Z]}...],
 *    "frames": {ID: THE 16 NUMBERS, BY COLUMNS, OF ITS POSE ON THE STAGE AT THE START, WITHOUT SCALE}} */
bool bakes_describe(const document *doc, int64_t start, int64_t end, json_t *reply, scrim_status *status);

/* Changes nothing, and replies {"moments": [{ID: {NAME: VALUE}}...]}: what a simulation that began on `start` reads on
 * each frame from `since` to `end`, or on as many as make a reply of modest size. The first moment has every body and
 * joint, and the others only what has changed. docs/physics.md has the names. */
bool bakes_follow(const document *doc, int64_t start, int64_t since, int64_t end, json_t *reply, scrim_status *status);

/* The merge patch that plays a file from `start` to `end`, in place of the enabled bakes of the show's own timeline
 * there, the first of which is kept and reused. `fields` are its `file`, `bodies` and `joints`. Replies {"id": ID}. */
json_t *bakes_place(const document *doc, const json_t *fields, int64_t start, int64_t end, json_t *reply,
                    scrim_status *status);
/* Warns if an earlier bake still holds the bodies on the frame where the bake `id` starts. */
void bakes_warn_of_jump(const document *doc, const char *id, int64_t start, problems *warnings);
