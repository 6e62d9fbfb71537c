/* Linear timecode out of sound. */
#pragma once

#include <stddef.h>

#include "show/timecode.h"

typedef struct ltc_reader ltc_reader;

ltc_reader *ltc_reader_create(double sample_rate);
void ltc_reader_destroy(ltc_reader *self); /* accepts null */

/* Is told of each frame, with null for one that no source could have sent. */
typedef void ltc_listener(void *context, const timecode_reading *reading);

/* Takes `count` samples that lie `stride` apart, of which the first was heard at `first_ns`. A frame is believed only
 * if it lies next to the one before. It neither allocates nor waits. */
void ltc_reader_feed(ltc_reader *self, const float *samples, size_t count, size_t stride, int64_t first_ns,
                     ltc_listener *tell, void *context);
