#include "media_kit.h"

#include <unistd.h>

#include "read/index.h"

#define FRAMES 60

/* Plays a whole file, and returns a bit for each frame that failed. The others must be right. */
static uint64_t failures_of(player *show, const asset *source)
{
    uint64_t failed = 0;
    for (int frame = 0; frame < source->frame_count; frame++) {
        int number = player_show(show, source, frame, 1);
        assert_true(number == frame || number == -1);
        failed |= (uint64_t)(number < 0) << frame;
    }
    return failed;
}

static uint64_t frames_between(int first, int end)
{
    return (UINT64_C(1) << end) - (UINT64_C(1) << first);
}

/* Plays twice, with the file off the list in between. It must be reported once. */
static void assert_failures(const asset *source, uint64_t failures, const char *cause)
{
    player show;
    player_start(&show, (frame_cache_desc){.threads = 2});
    for (int lap = 0; lap < 2; lap++) {
        assert_int_equal(failures_of(&show, source), failures);
        frame_cache_expect(show.cache, NULL, 0);
        assert_eventually(shared_is_sole(source));
    }
    frame_cache_destroy(show.cache);
    assert_int_equal(show.errors, 1);
    assert_contains(show.message, source->path);
    assert_contains(show.message, cause);
    shared_release(source);
}

static const char *const codecs[] = {"-c:v hap", "-c:v prores", H264 " -g 10 -bf 0 -sc_threshold 0"};

static void a_truncated_file_fails_from_where_it_stops(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(codecs); i++) {
        make_counter("whole.mov", FRAMES, "25", codecs[i]);
        ffmpeg("-i whole.mov -c copy -movflags faststart a.mov");
        const asset *whole = must_probe("a.mov");
        assert_int_equal(truncate("a.mov", whole->index->packets[35].position + 3), 0);
        shared_release(whole);
        assert_failures(must_probe("a.mov"), frames_between(35, FRAMES), "cut short");
    }
}

static void a_damaged_packet_spoils_no_more_than_its_group(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(codecs); i++) {
        make_counter("a.mov", FRAMES, "25", codecs[i]);
        const asset *source = must_probe("a.mov");
        index_packet packet = source->index->packets[29];
        shell("dd if=/dev/zero of=a.mov bs=1 seek=%d count=%d conv=notrunc status=none", (int)packet.position,
              packet.size);
        assert_failures(source, frames_between(29, 30), "damaged");
    }
}

static void a_file_that_has_gone_or_changed_fails_and_can_come_back(void **state)
{
    (void)state;
    make_counter("a.mkv", FRAMES, "25", H264 " -g 10");
    const asset *gone = must_probe("a.mkv"), *changed = must_probe("a.mkv"), *back = must_probe("a.mkv");
    shell("mv a.mkv b.mkv");
    assert_failures(gone, frames_between(0, FRAMES), "No such file");
    make_counter("a.mkv", 9, "25", H264);
    assert_failures(changed, frames_between(0, FRAMES), "changed");

    player show;
    player_start(&show, (frame_cache_desc){0});
    assert_int_equal(player_show(&show, back, 0, 1), -1);
    shell("mv b.mkv a.mkv");
    assert_int_equal(player_show(&show, back, 20, 1), 20);
    frame_cache_destroy(show.cache);
    shared_release(back);
}

static void a_bad_file_in_a_sequence_fails_alone(void **state)
{
    (void)state;
    make_counter("f%02d.png", 10, "25", "-start_number 0");
    const asset *source = must_probe("f%02d.png");
    write_text("f04.png", "not a picture");
    assert_failures(source, frames_between(4, 5), "frame 4");
}

static void a_blocked_read_holds_up_only_its_own_file(void **state)
{
    (void)state;
    make_counter("slow.mov", FRAMES, "25", "-c:v hap");
    make_counter("fine.mp4", FRAMES, "25", H264);
    const asset *slow = must_probe("slow.mov"), *fine = must_probe("fine.mp4");
    player show;
    player_start(&show, (frame_cache_desc){.threads = 2, .live = true, .patience_ns = INT64_MAX / 2});
    disk.blocked_size = file_stamp_of("slow.mov").size;
    for (int frame = 0; frame < FRAMES; frame++) {
        frame_need needs[12];
        size_t count = 0;
        add_needs(needs, &count, slow, frame, 1, 0);
        frame_cache_expect(show.cache, needs, count);
        assert_eventually(disk.blocked_readers == 2);
        add_needs(needs, &count, fine, frame, 1, 0);
        frame_cache_expect(show.cache, needs, count);
        assert_int_equal(player_number(&show, fine, frame), frame);
    }
    assert_int_equal(frame_cache_wait(show.cache, slow, FRAMES - 1, clock_now_ns() + NS_PER_MS), FRAME_LATE);
    disk.blocked_size = 0;
    assert_int_equal(player_number(&show, slow, FRAMES - 1), FRAMES - 1);
    frame_cache_destroy(show.cache);
    shared_release(slow);
    shared_release(fine);
}

static void a_read_that_never_returns_hangs_neither_a_wait_nor_the_end(void **state)
{
    (void)state;
    make_counter("a.mp4", FRAMES, "25", H264);
    const asset *source = must_probe("a.mp4");
    player show;
    player_start(&show, (frame_cache_desc){.threads = 1, .patience_ns = 100 * NS_PER_MS});
    disk.blocked_size = file_stamp_of("a.mp4").size;
    for (int frame = 0; frame < 20; frame++)
        assert_int_equal(player_show(&show, source, frame, 1), -1);
    frame_cache_destroy(show.cache);
    assert_int_equal(show.errors, 1);
    assert_contains(show.message, "too long");
    disk.blocked_size = 0;
    assert_eventually(shared_is_sole(source));
    shared_release(source);
}

static void a_slow_file_is_reported_in_live_play(void **state)
{
    (void)state;
    make_counter("a.mov", 1, "25", "-c:v hap");
    const asset *source = must_probe("a.mov");
    player show;
    player_start(&show, (frame_cache_desc){.live = true, .patience_ns = NS_PER_SECOND});
    disk.blocked_size = file_stamp_of("a.mov").size;
    frame_cache_expect(show.cache, &(frame_need){source, 0, 1}, 1);
    assert_eventually(disk.blocked_readers > 0);
    clock_sleep(NS_PER_SECOND / 8);
    disk.blocked_size = 0;
    assert_eventually(show.warnings == 1);
    assert_contains(show.message, "too slow");
    frame_cache_destroy(show.cache);
    shared_release(source);
}

static void random_damage_ends_in_a_picture_or_a_message(void **state)
{
    (void)state;
    static const char *const kinds[][2] = {{"a.mp4", H264 " -g 5"},         {"a.mkv", H264 " -g 5"},
                                           {"a.ts", H264 " -g 5"},          {"a.gif", ""},
                                           {"a.mov", "-c:v hap -chunks 2"}, {"a.avi", "-c:v mjpeg"}};
    uint64_t seed = 3;
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        make_counter(kinds[i][0], 12, "25", kinds[i][1]);
        for (int round = 0; round < 30; round++) {
            text_buffer content = {0};
            assert_true(file_read(kinds[i][0], 1 << 20, &content, NULL));
            for (int n = 0; n < 8; n++)
                content.data[random_below(&seed, (uint32_t)content.size)] = (char)random_below(&seed, 256);
            assert_true(file_replace("damaged", content.data, content.size, NULL));
            free(content.data);
            scrim_status status = {0};
            const asset *source = media_probe("damaged", &status);
            assert_true(source || status.message[0]);
            player show;
            player_start(&show, (frame_cache_desc){0});
            for (int step = 0; source && step < 2 * MIN(source->frame_count, 20); step++) {
                int64_t frame = step % 2 ? (int)random_below(&seed, (uint32_t)source->frame_count) : step / 2;
                frame_cache_expect(show.cache, &(frame_need){source, frame, 0}, 1);
                const picture *got = player_take(&show, source, frame);
                assert_true(got || show.errors == 1);
                shared_release(got);
            }
            frame_cache_destroy(show.cache);
            shared_release(source);
        }
    }
}

int main(void)
{
    media_silence_libraries();
    const struct CMUnitTest tests[] = {
        scratch_test(a_truncated_file_fails_from_where_it_stops),
        scratch_test(a_damaged_packet_spoils_no_more_than_its_group),
        scratch_test(a_file_that_has_gone_or_changed_fails_and_can_come_back),
        scratch_test(a_bad_file_in_a_sequence_fails_alone),
        scratch_test(a_blocked_read_holds_up_only_its_own_file),
        scratch_test(a_read_that_never_returns_hangs_neither_a_wait_nor_the_end),
        scratch_test(a_slow_file_is_reported_in_live_play),
        scratch_test(random_damage_ends_in_a_picture_or_a_message),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
