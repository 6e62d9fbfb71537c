/* One file's decoded sound, in blocks, and the thread that decodes them. The lock is never held during decoding. */
#pragma once

#include "sound/sound_decoder.h"

typedef struct sound_reel sound_reel;

/* It retains the asset. With no thread, reading decodes. */
sound_reel *sound_reel_create(const asset *source, bool threaded);
/* Asks its thread to end, and says whether it has. */
bool sound_reel_close(sound_reel *self);
/* After closing. A thread that has not ended is left to clean up if it ever does. */
void sound_reel_destroy(sound_reel *self);

/* Keeps the blocks of those needs that are this file's, and no others. False if none is. */
bool sound_reel_expect(sound_reel *self, const sound_need *needs, size_t count);
bool sound_reel_read(sound_reel *self, int64_t first, sound_span into);
bool sound_reel_is_ready(sound_reel *self);
/* The gravest since the last call. */
sound_fault sound_reel_take_fault(sound_reel *self);
