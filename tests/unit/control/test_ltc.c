#include "kit.h"

#include <ltc.h>
#include <math.h>

#include "base/memory.h"
#include "base/thread.h"
#include "ltc/reader.h"

enum { FRAMES = 90, LONGEST_FRAME = 8192 };

typedef struct signal_desc {
    double fps, sample_rate, level, noise;
    timecode_rate rate;
    bool backwards;
} signal_desc;

typedef ARRAY(timecode_reading) readings;

static void keep(void *context, const timecode_reading *reading)
{
    if (reading)
        ARRAY_PUSH(*(readings *)context, *reading);
}

/* From 01:00:58:00, and so over the start of a minute that drops labels. */
static readings read_signal(signal_desc signal)
{
    LTCEncoder *encoder =
        ltc_encoder_create(signal.sample_rate, signal.fps, signal.fps == 25 ? LTC_TV_625_50 : LTC_TV_525_60, 0);
    ltc_encoder_set_timecode(encoder, &(SMPTETimecode){"+0000", .hours = 1, .secs = 58});
    ltc_reader *reader = ltc_reader_create(signal.sample_rate);
    readings heard = {0};
    uint64_t seed = 4;
    for (int frame = 0, sent = 0; frame < FRAMES; frame++) {
        (signal.backwards ? ltc_encoder_encode_reversed_frame : ltc_encoder_encode_frame)(encoder);
        (signal.backwards ? ltc_encoder_dec_timecode : ltc_encoder_inc_timecode)(encoder);
        ltcsnd_sample_t wave[LONGEST_FRAME];
        int count = ltc_encoder_copy_buffer(encoder, wave);
        static float stereo[LONGEST_FRAME][2];
        for (int i = 0; i < count; i++)
            stereo[i][1] =
                (float)((wave[i] - 128) / 90.0 * signal.level + (random_below(&seed, 201) / 100.0 - 1) * signal.noise);
        ltc_reader_feed(reader, &stereo[0][1], (size_t)count, 2, (int64_t)(sent / signal.sample_rate * NS_PER_SECOND),
                        keep, &heard);
        sent += count;
    }
    ltc_reader_destroy(reader);
    ltc_encoder_free(encoder);
    return heard;
}

static void each_rate_is_told_and_read_to_a_millisecond(void **state)
{
    (void)state;
    const signal_desc signals[] = {
        {24, 48000, 1, 0, TIMECODE_24},
        {25, 44100, 0.03, 0, TIMECODE_25},
        {30000 / 1001.0, 48000, 0.25, 0.02, TIMECODE_30_DROP},
        {30, 96000, -0.5, 0, TIMECODE_30},
    };
    for (const signal_desc *signal = signals; signal < signals + COUNT_OF(signals); signal++) {
        readings heard = read_signal(*signal);
        assert_in_range(heard.count, FRAMES - 4, FRAMES);
        double first = (double)timecode_frames((timecode){1, 0, 58}, signal->rate);
        ARRAY_EACH (each, heard) {
            assert_true(each->running && each->rate == signal->rate);
            assert_true(fabs((each->frames - first) / signal->fps - (double)each->at_ns / NS_PER_SECOND) < 0.001);
        }
        ARRAY_FREE(heard);
    }
}

static void code_that_runs_backwards_stands_at_each_frame(void **state)
{
    (void)state;
    readings heard = read_signal((signal_desc){25, 48000, 0.5, .backwards = true});
    assert_in_range(heard.count, FRAMES - 4, FRAMES);
    ARRAY_EACH (each, heard)
        assert_true(!each->running && (each == heard.items || each->frames == each[-1].frames - 1));
    ARRAY_FREE(heard);
}

static void noise_gives_no_time(void **state)
{
    (void)state;
    const double levels[] = {0.01, 1, 1e30, NAN};
    for (size_t i = 0; i < COUNT_OF(levels); i++)
        assert_null(read_signal((signal_desc){25, 48000, .noise = levels[i]}).items);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_rate_is_told_and_read_to_a_millisecond),
        cmocka_unit_test(code_that_runs_backwards_stands_at_each_frame),
        cmocka_unit_test(noise_gives_no_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
