/* The edits that a designer makes, by name, for every client. Each becomes one patch.
 *
 *   merge      a JSON Merge Patch of the entities
 *   delete     {"ids": [ID...]}
 *   rename     {"id": ID, "to": ID}
 *   relink     {"paths": {OLD: NEW}}
 *   move       {"ids": [ID...], "by": FRAMES, "tracks": N}
 *   trim       {"id": ID, "start": FRAME, "end": FRAME}
 *   split      {"id": ID, "frame": FRAME}                     replies {"ids": {OLD: NEW}}
 *   ripple_insert  {"at": FRAME, "frames": N, "timeline": ID}
 *   ripple_delete  the same, or {"ids": [ID...]}              replies {"frames": N, "deleted": [ID...]}
 *   duplicate  {"ids": [ID...], "at": FRAME}                  replies the same
 *   copy       {"ids": [ID...]}                               changes nothing, and replies {"clipboard": ...}
 *   paste      {"clipboard": ..., "at": FRAME}                replies {"ids": {OLD: NEW}}
 *   calibrate  {"id": PROJECTOR}                              replies as calibrate.h says
 *   sample     {"addresses": [...], "start": FRAME, "end": FRAME}  changes nothing, and replies as sampling.h says
 *   physics    {"start": FRAME, "end": FRAME}                 changes nothing, and replies as bakes.h says
 *   bake       {"file": PATH, "start": FRAME, "end": FRAME, "bodies": [ID...], "joints": [ID...]}  replies {"id": ID}
 *   drag       {"grip": ..., "to": [X, Y], "snap": STEP}      with the grip of steering_pick()
 *   navigate   {"camera": ID, "frame": [ID...], "orbit": [X, Y], "pan": [X, Y], "zoom": TIMES}
 *
 * One that deletes the only screen of some layers also replies {"disabled": [ID...]}. */
#pragma once

#include "doc/document.h"
#include "show/stage_moment.h"

bool operation_exists(const char *name);
/* Whether it depends on where things are on the running show's stage, which `moment` says. */
bool operation_sees_stage(const char *name);

/* `how` gives the patch's author, group and transience; its steps are ignored. Returns the reply, an object, or null
 * if nothing changed because of an error. `warnings` may be null. */
json_t *operation_apply_to(document *doc, const stage_moment *moment, const char *name, json_t *arguments,
                           const patch *how, problems *warnings, scrim_status *status);
