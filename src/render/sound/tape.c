#include "sound/tape.h"

#include <string.h>

#include "sound/seam.h"

/* A stretch of the tape that is one run of the file. */
typedef struct pass {
    int64_t start, end; /* on the tape */
    int64_t low;        /* the earliest of its samples in the file */
    bool backward, silent;
    bool seamed; /* its start is mended */
} pass;

sound_span sample_room_take(sample_room *room, int channels, int count)
{
    ARRAY_RESERVE(*room, (size_t)channels * (size_t)count);
    return (sound_span){room->items, (size_t)count, channels, count};
}

static pass pass_at(const sound_tape *tape, int64_t sample)
{
    wide_int rate = tape->source->sound.rate, den = tape->unit.den;
    int64_t begin = (int64_t)wide_round_div(rate * tape->begin * tape->unit.num, den);
    wide_int length = MAX(rate * tape->length * tape->unit.num, den); /* over `den` */
    if (tape->repeat == SOUND_ONCE || (sample < 0 && !tape->endless)) {
        rational seconds = tape->source->sound.duration;
        int64_t end =
            (int64_t)MIN(wide_round_div(length, den), wide_round_div(rate * seconds.num, seconds.den) - begin);
        end = MAX(end, 0);
        if (sample >= end)
            return (pass){end, INT64_MAX, .silent = true, .seamed = true};
        return (pass){MIN(sample, 0), sample < 0 ? 0 : end, begin + MIN(sample, 0)};
    }
    wide_int number = wide_ceil_div((2 * (wide_int)sample + 1) * den, 2 * length) - 1;
    return (pass){(int64_t)wide_round_div(number * length, den), (int64_t)wide_round_div((number + 1) * length, den),
                  begin, .backward = tape->repeat == SOUND_PINGPONG && number % 2 != 0,
                  .seamed = tape->repeat == SOUND_LOOP && (number != 0 || tape->endless)};
}

/* The earliest sample of the file among `count` of a pass. */
static int64_t lowest_of(const pass *run, int64_t first, int64_t count)
{
    return run->low + (run->backward ? run->end - first - count : first - run->start);
}

static void reverse(sound_span span)
{
    for (int channel = 0; channel < span.channels; channel++) {
        for (float *low = sound_span_channel(span, channel), *high = low + span.count - 1; low < high; low++, high--) {
            float kept = *low;
            *low = *high;
            *high = kept;
        }
    }
}

static bool read_unmended(const tape_reader *reader, const sound_tape *tape, int64_t first, sound_span into)
{
    for (int64_t at = first, end = first + into.count; at < end;) {
        pass run = pass_at(tape, at);
        sound_span part = sound_span_part(into, (int)(at - first), (int)(MIN(run.end, end) - at));
        if (run.silent)
            sound_span_silence(part);
        else if (!reader->supply.read(reader->supply.context, tape->source, lowest_of(&run, at, part.count), part))
            return false;
        if (run.backward)
            reverse(part);
        at += part.count;
    }
    return true;
}

/* Writes over the part of `into` that lies in the seam at the start of a pass. */
static bool mend(tape_reader *reader, const sound_tape *tape, const pass *run, int64_t first, sound_span into)
{
    int length = (int)MIN(seam_length(tape->source->sound.rate), run->end - run->start);
    int64_t from = MAX(first, run->start), to = MIN(first + into.count, run->start + length);
    if (!run->seamed || length < 2 || from >= to)
        return true;
    sound_span around = sample_room_take(&reader->seam, into.channels, SEAM_HISTORY + length);
    if (!read_unmended(reader, tape, run->start - SEAM_HISTORY, around))
        return false;
    for (int channel = 0; channel < into.channels; channel++) {
        float *history = sound_span_channel(around, channel), *head = history + SEAM_HISTORY;
        (run->silent ? seam_ring : seam_join)(history, head, length);
        memcpy(sound_span_channel(into, channel) + (from - first), head + (from - run->start),
               (size_t)(to - from) * sizeof *head);
    }
    return true;
}

bool tape_read(tape_reader *reader, const sound_tape *tape, int64_t first, sound_span into)
{
    bool ready = read_unmended(reader, tape, first, into);
    for (int64_t at = first; ready && at < first + into.count;) {
        pass run = pass_at(tape, at);
        ready = mend(reader, tape, &run, first, into);
        at = run.end;
    }
    return ready;
}

void tape_list_needs(const sound_tape *tape, int64_t first, int64_t count, double due_seconds, double per_second,
                     sound_needs *needs)
{
    enum { PIECE = 8192, MOST_PASSES = 4 }; /* by then the whole window is listed */
    int64_t at = first - SEAM_LONGEST - SEAM_HISTORY, end = first + count;
    for (int passes = 0; at < end && passes < MOST_PASSES;) {
        pass run = pass_at(tape, at);
        if (run.silent)
            return;
        int64_t piece = MIN(MIN(run.end, end) - at, PIECE);
        /* One more on each side, as passes differ in length by one. */
        ARRAY_PUSH(*needs, (sound_need){tape->source, lowest_of(&run, at, piece) - 1, piece + 2,
                                        due_seconds + (double)MAX(at - first, 0) / per_second});
        at += piece;
        passes += at == run.end;
    }
}
