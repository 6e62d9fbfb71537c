#include "ltc/reader.h"

#include <ltc.h>
#include <math.h>

#include "base/memory.h"
#include "base/thread.h"

enum { FRAMES_QUEUED = 8, CHUNK_SAMPLES = 256 };

/* The decoder has only eight bits, and code is a square wave, so it is best turned up until it clips. */
#define GAIN 4

struct ltc_reader {
    LTCDecoder *decoder;
    double sample_rate;
    ltc_off_t fed;
    double frame_samples; /* smoothed, as 24 and 25 frames a second are told apart by nothing else */
    timecode last;
};

ltc_reader *ltc_reader_create(double sample_rate)
{
    ltc_reader *self = NEW(ltc_reader);
    *self = (ltc_reader){ltc_decoder_create((int)(sample_rate / 25), FRAMES_QUEUED), sample_rate, .last.hours = -1};
    return self;
}

void ltc_reader_destroy(ltc_reader *self)
{
    if (self)
        ltc_decoder_free(self->decoder);
    free(self);
}

static timecode_rate rate_of(ltc_reader *self, const LTCFrameExt *frame)
{
    double samples = (double)(frame->off_end - frame->off_start + 1);
    bool steady = fabs(samples - self->frame_samples) < samples * 0.02;
    self->frame_samples += (samples - self->frame_samples) * (steady ? 0.1 : 1);
    double fps = self->sample_rate / self->frame_samples;
    return fps < 24.5 ? TIMECODE_24 : fps < 27.5 ? TIMECODE_25 : frame->ltc.dfbit ? TIMECODE_30_DROP : TIMECODE_30;
}

static void read_frame(ltc_reader *self, LTCFrameExt *frame, int64_t end_ns, ltc_listener *tell, void *context)
{
    SMPTETimecode time;
    ltc_frame_to_time(&time, &frame->ltc, 0);
    timecode label = {time.hours, time.mins, time.secs, time.frame}, last = self->last;
    timecode_rate rate = rate_of(self, frame);
    self->last = label;
    if (!timecode_exists(label, TIMECODE_30)) {
        tell(context, NULL);
        return;
    }
    int64_t frames = timecode_frames(label, rate), step = frames - timecode_frames(last, rate);
    bool running = step == 1 && !frame->reverse;
    /* A running frame has just ended, so the source is at the start of the next. */
    if (timecode_exists(label, rate) && step >= -1 && step <= 1)
        tell(context, &(timecode_reading){rate, (double)(frames + running), running, end_ns});
}

void ltc_reader_feed(ltc_reader *self, const float *samples, size_t count, size_t stride, int64_t first_ns,
                     ltc_listener *tell, void *context)
{
    ltc_off_t first = self->fed;
    for (size_t done = 0; done < count;) {
        ltcsnd_sample_t chunk[CHUNK_SAMPLES];
        size_t size = MIN(count - done, CHUNK_SAMPLES);
        for (size_t i = 0; i < size; i++)
            chunk[i] = (ltcsnd_sample_t)(128 + 127 * fmaxf(fminf(samples[(done + i) * stride] * GAIN, 1), -1));
        ltc_decoder_write(self->decoder, chunk, size, self->fed);
        self->fed += (ltc_off_t)size;
        done += size;
        for (LTCFrameExt frame; ltc_decoder_read(self->decoder, &frame);) {
            double seconds = (double)(frame.off_end + 1 - first) / self->sample_rate;
            read_frame(self, &frame, first_ns + (int64_t)(seconds * NS_PER_SECOND), tell, context);
        }
    }
}
