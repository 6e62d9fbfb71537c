#include "traffic/traffic.h"

#include <string.h>

#include "base/shared.h"
#include "base/text.h"
#include "base/thread.h"
#include "show/receipt.h"

#define WATCH_NS (5 * NS_PER_SECOND)

enum { MOST_UNIVERSES = 1024, MALFORMED_BYTES_KEPT = 64 };
enum { MIDI_QUARTER_FRAME = 0xF1, MIDI_CLOCK = 0xF8, MIDI_ACTIVE_SENSING = 0xFE };

void traffic_init(traffic *self)
{
    self->kept = recent_create(TRAFFIC_KEPT);
}

void traffic_finish(traffic *self)
{
    recent_destroy(self->kept);
    free(self->reason);
    ARRAY_FREE(self->batch);
    ARRAY_FREE(self->universes);
}

void traffic_watch(traffic *self, bool learning)
{
    self->watched_until_ns = clock_now_ns() + WATCH_NS;
    if (learning)
        self->learning_until_ns = clock_now_ns() + WATCH_NS;
}

bool traffic_is_learning(const traffic *self)
{
    return clock_now_ns() < self->learning_until_ns;
}

static bool is_watched(const traffic *self)
{
    return clock_now_ns() < self->watched_until_ns;
}

void traffic_explain(traffic *self, const char *format, ...)
{
    if (!is_watched(self))
        return;
    text_buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_add_arguments(&text, format, arguments);
    va_end(arguments);
    free(self->reason);
    self->reason = text_take(&text);
}

static known_levels *levels_of(traffic *self, int universe, bool *is_first)
{
    ARRAY_EACH (each, self->universes)
        if (each->universe == universe)
            return each;
    if (self->universes.count == MOST_UNIVERSES)
        return NULL;
    *is_first = true;
    ARRAY_PUSH(self->universes, (known_levels){universe});
    return &ARRAY_LAST(self->universes);
}

static bool find_changes(traffic *self, const message *frame, sighting *seen)
{
    known_levels *known = levels_of(self, frame->universe, &seen->is_first);
    if (known && !frame->size)
        ARRAY_SWAP_REMOVE(self->universes, known - self->universes.items);
    for (size_t i = 0; known && i < frame->size; i++) {
        if (known->levels[i] != frame->bytes[i] && seen->change_count++ < TRAFFIC_LISTED_CHANNELS)
            seen->changes[seen->change_count - 1] = (level_change){(int)i + 1, known->levels[i], frame->bytes[i]};
        known->levels[i] = frame->bytes[i];
    }
    return seen->is_first || seen->change_count || !frame->size;
}

static bool is_another_second(traffic *self, const message *heard)
{
    const timecode_reading *reading = &heard->reading;
    const int64_t second = 1 + (int64_t)(reading->frames / timecode_fps(reading->rate, false));
    int64_t *last = &self->timecode_seconds[heard->port != 0];
    const int64_t before = *last;
    *last = reading->running ? second : -second;
    return *last != before;
}

/* Desks and clocks repeat themselves many times a second, which would bury all else. */
static bool is_news(traffic *self, const message *heard, sighting *seen)
{
    if (heard->kind == MESSAGE_DMX)
        return find_changes(self, heard, seen);
    if (heard->kind == MESSAGE_TIMECODE)
        return is_another_second(self, heard);
    const int first = heard->kind == MESSAGE_MIDI && heard->size ? heard->bytes[0] : 0;
    return first != MIDI_QUARTER_FRAME && first != MIDI_CLOCK && first != MIDI_ACTIVE_SENSING;
}

static void finish_sighting(void *block)
{
    shared_release(((sighting *)block)->heard);
}

static sighting *sighting_create(const traffic *self, sighting like)
{
    sighting *made = shared_create(sizeof *made, finish_sighting);
    *made = like;
    made->sender = self->sender;
    made->reason = self->reason ? shared_attach_text(made, self->reason) : NULL;
    return made;
}

const message *traffic_note(traffic *self, const message *heard, bool is_command)
{
    sighting seen = {.fate = is_command ? FATE_COMMAND : FATE_HEARD};
    if (!is_watched(self)) {
        self->universes.count = 0;
    } else if (is_news(self, heard, &seen)) {
        seen.heard = receipt_attach(heard);
        shared_release(heard);
        heard = shared_retain(seen.heard);
        ARRAY_PUSH(self->batch, sighting_create(self, seen));
    }
    free(self->reason);
    self->reason = NULL;
    return heard;
}

void traffic_flush(traffic *self, const char *protocol, bool dropped)
{
    ARRAY_EACH (each, self->batch) {
        (*each)->protocol = protocol;
        (*each)->dropped = dropped;
        recent_add(self->kept, *each);
    }
    self->batch.count = 0;
}

void traffic_note_malformed(traffic *self, const char *protocol, const uint8_t *bytes, size_t size)
{
    if (!is_watched(self))
        return;
    const message like = {MESSAGE_UDP, .bytes = bytes, .size = MIN(size, MALFORMED_BYTES_KEPT)};
    recent_add(self->kept, sighting_create(self, (sighting){message_create(&like), protocol, .fate = FATE_MALFORMED}));
}
