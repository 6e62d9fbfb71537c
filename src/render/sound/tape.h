/* A tape as one long run of samples at its file's rate, with its passes laid end to end and their seams mended. Sample
 * 0 is the start of the first pass. Each pass starts on the sample nearest to its time, so that none drifts. */
#pragma once

#include "render/sound_mixer.h"

typedef ARRAY(float) sample_room;

/* The span is good until the room is used again. */
sound_span sample_room_take(sample_room *room, int channels, int count);

typedef struct tape_reader {
    sound_supply supply;
    sample_room seam;
} tape_reader;

/* False if the supply lacks something. */
bool tape_read(tape_reader *reader, const sound_tape *tape, int64_t first, sound_span into);

/* Appends what reading those samples takes, if `first` is due then and `per_second` of them are played. */
void tape_list_needs(const sound_tape *tape, int64_t first, int64_t count, double due_seconds, double per_second,
                     sound_needs *needs);
