#include "media/excerpt.h"

#include <math.h>

#include "base/shared.h"
#include "sound/sound_decoder.h"
#include "video/decoder.h"

const picture *excerpt_frame(const asset *source, int64_t frame, scrim_status *status)
{
    store memory;
    store_init(&memory);
    decoder *reading = decoder_create(source, &memory, 1);
    decoded result = {.frame = NO_FRAME};
    while (result.frame != frame) {
        shared_release(result.picture);
        result = decoder_step(reading, frame, frame, status);
    }
    decoder_destroy(reading);
    store_finish(&memory);
    return result.picture;
}

static uint8_t peak_of(sound_span slice)
{
    float peak = 0;
    for (int channel = 0; channel < slice.channels; channel++) {
        const float *samples = sound_span_channel(slice, channel);
        for (int i = 0; i < slice.count; i++)
            peak = MAX(fabsf(samples[i]), peak);
    }
    return (uint8_t)lroundf(MIN(peak, 1) * UINT8_MAX);
}

bool excerpt_peaks(const asset *source, int per_second, int64_t first, uint8_t *peaks, size_t count,
                   scrim_status *status)
{
    if (!source->sound.channels)
        return status_fail(status, "it has no sound");
    const int rate = source->sound.rate;
    const size_t longest = (size_t)(rate / per_second) + 2;
    sound_span slice = {memory_zeroed(longest * (size_t)source->sound.channels * sizeof(float)), longest,
                        source->sound.channels};
    sound_decoder *reading = sound_decoder_create(source);
    bool good = true;
    for (size_t i = 0; good && i < count; i++) {
        const int64_t number = first + (int64_t)i, from = sound_tick_start(number, (rational){per_second, 1}, rate);
        slice.count = (int)MAX(sound_tick_start(number + 1, (rational){per_second, 1}, rate) - from, 1);
        const sound_fault fault = sound_decoder_read(reading, from, slice);
        good = fault.level != LOG_ERROR || status_fail(status, "%s", fault.cause.message);
        peaks[i] = peak_of(slice);
    }
    sound_decoder_destroy(reading);
    free(slice.data);
    return good;
}
