#include "media_kit.h"

#define FRAMES 70
#define X265 "-c:v libx265 -preset ultrafast -pix_fmt yuv420p -x265-params log-level=none:keyint=20:min-keyint=20"
#define OPEN_GOP H264 " -x264-params open-gop=1:keyint=12:min-keyint=12:scenecut=0:bframes=3:b-adapt=0"

/* Frame n of the file must show the number `first` + n, in order and after any seek. */
static void assert_exact(const char *name, int first, int count)
{
    const asset *source = must_probe(name);
    assert_int_equal(source->frame_count, count);
    player show;
    player_start(&show, (frame_cache_desc){.threads = 2});
    uint64_t seed = 1;
    for (int i = 0; i < 2 * count; i++) {
        int frame = i < count ? i : (int)random_below(&seed, (uint32_t)count);
        int got = player_show(&show, source, frame, 1);
        if (got != first + frame)
            fail_msg("%s shows %d at frame %d, step %d. %s", name, got, frame, i, show.message);
    }
    frame_cache_destroy(show.cache);
    assert_string_equal(show.message, "");
    shared_release(source);
}

static void every_codec_and_container_gives_exact_frames(void **state)
{
    (void)state;
    static const char *const kinds[][2] = {
        {"long.mp4", LONG_GOP},
        {"open.mp4", OPEN_GOP},
        {"fragments.mp4", H264 " -g 10 -movflags frag_keyframe+empty_moov"},
        {"indexed-fragments.mp4", H264 " -g 10 -movflags dash+global_sidx"},
        {"refresh.mp4", H264 " -g 15 -intra-refresh 1"},
        {"open.mkv", OPEN_GOP},
        {"no-cues.mkv", H264 " -g 10 -live 1"},
        {"open.ts", OPEN_GOP " -output_ts_offset 10"},
        {"wrap.ts", H264 " -g 10 -output_ts_offset 95441"},
        {"mpeg2.ts", "-c:v mpeg2video -q:v 2 -bf 2"},
        {"mpeg2.mpg", "-c:v mpeg2video -q:v 2 -bf 2"},
        {"mpeg2.mxf", "-c:v mpeg2video -q:v 2 -bf 2"},
        {"mpeg4.avi", "-c:v mpeg4 -q:v 2 -bf 2"},
        {"h264.avi", H264 " -g 10"},
        {"a.flv", H264 " -g 10"},
        {"a.h264", H264 " -g 10"},
        {"hevc.mp4", X265},
        {"hevc.ts", X265},
        {"vp9.webm", "-c:v libvpx-vp9 -g 20 -cpu-used 8 -pix_fmt yuv420p"},
        {"av1.mkv", "-c:v libaom-av1 -g 20 -cpu-used 8 -usage realtime -pix_fmt yuv420p"},
        {"prores.mov", "-c:v prores"},
        {"prores.mkv", "-c:v prores"},
        {"hap.mov", "-c:v hap"},
        {"hap.avi", "-c:v hap -compressor none"},
        {"hap-alpha.mov", "-c:v hap -format hap_alpha -chunks 2"},
        {"hap-q.mov", "-c:v hap -format hap_q -chunks 4"},
        {"animation.mov", "-c:v qtrle"},
        {"palette.mov", "-c:v rawvideo -pix_fmt pal8"},
        {"a.gif", ""},
        {"a.apng", ""},
        {"f%04d.png", "-start_number 1001"},
    };
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        make_counter(kinds[i][0], FRAMES, "25", kinds[i][1]);
        assert_exact(kinds[i][0], 0, FRAMES);
        const asset *source = must_probe(kinds[i][0]);
        if (source->kind == ASSET_VIDEO && (source->starts || !rational_equal(source->time_unit, (rational){1, 25})))
            fail_msg("%s is not at a constant 25 frames a second", kinds[i][0]);
        shared_release(source);
    }
}

static void large_pictures_are_exact_with_threads_in_the_codec(void **state)
{
    (void)state;
    make_counter("a.mp4", 22, "25", "-vf pad=1280:720 " OPEN_GOP);
    assert_exact("a.mp4", 0, 22);
    make_counter("a.mkv", 22, "25", "-vf pad=1280:720 " X265);
    assert_exact("a.mkv", 0, 22);
}

static void a_trim_without_recoding_starts_at_the_first_shown_picture(void **state)
{
    (void)state;
    make_counter("whole.mp4", 50, "25", LONG_GOP);
    ffmpeg("-ss 0.52 -i whole.mp4 -c copy a.mp4");
    assert_exact("a.mp4", 13, 37);
}

static void pictures_that_need_a_missing_group_are_not_frames(void **state)
{
    (void)state;
    make_counter("whole.mkv", 48, "25", H264 " -x264-params open-gop=1:keyint=10:scenecut=0:bframes=3:b-adapt=0");
    ffmpeg("-i whole.mkv -c copy -bsf:v 'noise=drop=lt(n\\,5)' -copyinkf a.mkv");
    assert_exact("a.mkv", 10, 38);
}

static void joined_recordings_play_one_after_the_other(void **state)
{
    (void)state;
    make_counter("whole.mkv", 40, "25", H264);
    ffmpeg("-i whole.mkv -frames:v 20 " H264 " 1.ts -ss 0.8 " H264 " 2.ts && cat 1.ts 2.ts >a.ts");
    assert_exact("a.ts", 0, 40);
}

static void a_gap_in_a_sequence_holds_the_picture_before_it(void **state)
{
    (void)state;
    make_counter("f%d.png", 12, "25", "-start_number 3");
    shell("rm f5.png f6.png && cp f3.png f02.png && cp f3.png f1x.png");
    const asset *source = must_probe("f%d.png");
    assert_int_equal(source->kind, ASSET_SEQUENCE);
    assert_int_equal(source->frame_count, 12);
    player show;
    player_start(&show, (frame_cache_desc){0});
    for (int frame = 0; frame < 12; frame++)
        assert_int_equal(player_show(&show, source, frame, 1), frame == 2 || frame == 3 ? 1 : frame);
    frame_cache_destroy(show.cache);
    shared_release(source);
}

int main(void)
{
    media_silence_libraries();
    const struct CMUnitTest tests[] = {
        scratch_test(every_codec_and_container_gives_exact_frames),
        scratch_test(large_pictures_are_exact_with_threads_in_the_codec),
        scratch_test(a_trim_without_recoding_starts_at_the_first_shown_picture),
        scratch_test(pictures_that_need_a_missing_group_are_not_frames),
        scratch_test(joined_recordings_play_one_after_the_other),
        scratch_test(a_gap_in_a_sequence_holds_the_picture_before_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
