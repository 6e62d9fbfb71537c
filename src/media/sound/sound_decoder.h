/* Decodes a file's sound at its own rate, from any sample. Sample 0 is at the file's time 0. */
#pragma once

#include "base/log.h"
#include "plan/sound.h"

typedef struct sound_decoder sound_decoder;

typedef struct sound_fault {
    log_level level; /* LOG_INFO: none; LOG_WARNING: a part is lost; LOG_ERROR: nothing can be read */
    scrim_status cause;
} sound_fault;

/* It touches no file until it reads. The asset must outlive it. */
sound_decoder *sound_decoder_create(const asset *source);
void sound_decoder_destroy(sound_decoder *self); /* accepts null */

/* Fills `into`, with silence for what is missing. */
sound_fault sound_decoder_read(sound_decoder *self, int64_t first, sound_span into);
/* Whether it would come to that sample by reading on, with no seek. */
bool sound_decoder_is_near(const sound_decoder *self, int64_t first);
