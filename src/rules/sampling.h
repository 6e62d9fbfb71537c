/* What keys and object animation make of live fields, for those who cannot work it out themselves. */
#pragma once

#include "doc/document.h"

/* Follows `addresses` over the frames of the show's timeline from `start` up to `end`, as if each were sought, with the
 * other timelines stopped and nothing overridden. The world's indexes must be up to date. It adds to `reply`:
 *   "values"    by address, [frame, value] for `start` and for each frame on which the value changes
 *   "duration"  of the timeline */
bool sampling_reply(const document *doc, const json_t *addresses, int64_t start, int64_t end, json_t *reply,
                    scrim_status *status);
