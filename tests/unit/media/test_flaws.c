/* What probing says of a file that can be played. FFmpeg is not silenced here, as in a program that embeds Scrim. */
#include "media_kit.h"

#include <fcntl.h>
#include <unistd.h>

#define FRAMES 100
#define NOISE "-f lavfi -i anoisesrc=d=4:r=48000"

static const char *const kinds[][2] = {
    {"a.mkv", "-c:v ffv1"},
    {"b.mkv", H264},
    {"a.webm", "-c:v libvpx-vp9 -deadline realtime -g 5"},
    {"a.avi", "-c:v mjpeg"},
    {"a.wmv", "-g 1 -q 2"},
    {"a.flv", H264},
    {"a.mxf", "-c:v mpeg2video -g 1"},
    {"a.mov", "-c:v prores -movflags faststart"},
    {"a.mp4", H264 " -g 5 -movflags faststart"},
};

static int make_files(void **state)
{
    if (scratch_enter(state) != 0)
        return -1;
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        make_counter(kinds[i][0], FRAMES, "25", kinds[i][1]);
    ffmpeg(NOISE " a.wav a.aiff a.mp3");
    return 0;
}

static void assert_flawless_and_quiet(const char *path)
{
    int before = dup(STDERR_FILENO), heard = open("heard", O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    assert_true(before >= 0 && heard >= 0);
    dup2(heard, STDERR_FILENO);
    const asset *got = media_probe(path, NULL);
    dup2(before, STDERR_FILENO);
    close(before);
    close(heard);
    if (!got || got->shortfall || got->tone_map || file_stamp_of("heard").size > 0) {
        shell("cat heard");
        fail_msg("%s is taken for flawed, or is not probed quietly", path);
    }
    shared_release(got);
}

static void a_good_file_has_no_flaw_and_prints_nothing(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        assert_flawless_and_quiet(kinds[i][0]);
    ffmpeg("-i b.mkv -frames 9 " H264 " a.ts -frames 9 a.mpg -frames 9 a.gif -frames 1 a.png -frames 1 a.jpg");
    ffmpeg("-i b.mkv -f lavfi -i sine=d=9 -map 0 -map 1 -map 1 -c:v copy long.mkv -map 0 -map 1 -c:v copy long.flv");
    ffmpeg("-i b.mkv -c copy -f matroska - >piped.mkv");
    static const char *const others[] = {"a.ts",     "a.mpg", "a.gif",  "a.png", "a.jpg",    "long.mkv",
                                         "long.flv", "a.wav", "a.aiff", "a.mp3", "piped.mkv"};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        assert_flawless_and_quiet(others[i]);
    ffmpeg("-i a.wav -f wav - >piped.wav"); /* its header has no size, which FFmpeg remarks on */
    const asset *piped = must_probe("piped.wav");
    assert_null(piped->shortfall);
    shared_release(piped);
}

static void assert_shortfall(const char *path, int64_t lost_bytes, const char *wanted)
{
    shell("head -c -%lld %s >cut", (long long)lost_bytes, path);
    const asset *got = must_probe("cut");
    if (!got->shortfall || !strstr(got->shortfall, wanted))
        fail_msg("%s: \"%s\" lacks \"%s\"", path, got->shortfall ? got->shortfall : "", wanted);
    shared_release(got);
}

static void a_file_that_is_shorter_than_it_declares_says_what_is_missing(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        const char *name = kinds[i][0];
        assert_shortfall(name, file_stamp_of(name).size / 3, strstr("a.avi a.wmv", name) ? "missing" : "s of 4.00 s");
    }
    assert_shortfall("a.mkv", 12, "the last 12 of its");
    assert_shortfall("a.wav", 9000, "the last 9000 of its");
    assert_shortfall("a.aiff", 9000, "the last 9000 of its");
    assert_shortfall("a.mp3", 9000, "s of 4.0");
}

static void hdr_is_told_from_the_stream_or_the_container(void **state)
{
    (void)state;
    make_counter("pq.ts", 25, "25", H264 " -color_trc smpte2084");
    make_counter("hlg.mkv", 2, "25", "-c:v ffv1 -color_trc arib-std-b67");
    const asset *pq = must_probe("pq.ts"), *hlg = must_probe("hlg.mkv");
    assert_true(pq->tone_map && hlg->tone_map);
    shared_release(pq);
    shared_release(hlg);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_good_file_has_no_flaw_and_prints_nothing),
        cmocka_unit_test(a_file_that_is_shorter_than_it_declares_says_what_is_missing),
        cmocka_unit_test(hdr_is_told_from_the_stream_or_the_container),
    };
    return cmocka_run_group_tests(tests, make_files, scratch_leave);
}
