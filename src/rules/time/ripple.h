/* Opening up and taking out time on every track of a timeline. Each gives its changes as a merge patch. */
#pragma once

#include "doc/document.h"

typedef struct ripple_stretch {
    scrim_entity line;
    int64_t at, frames;
} ripple_stretch;

json_t *ripple_insert(const document *doc, ripple_stretch added);

/* These put "frames", how many were taken out, and "deleted" into `reply`. The first deletes what lies in the stretch.
 */
json_t *ripple_delete(const document *doc, ripple_stretch removed, json_t *reply);
/* The second deletes only `ids`, and takes out the time of those that are layers, except where another layer has a part
 * in it without spanning it. Null after an error. */
json_t *ripple_delete_layers(const document *doc, const json_t *ids, json_t *reply, scrim_status *status);
