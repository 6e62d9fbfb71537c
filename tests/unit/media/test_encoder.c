#include "media_kit.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

#include "media/encoder.h"

static const uint8_t brick[4] = {200, 60, 40, 255}, half_white[4] = {255, 255, 255, 128};

static picture *flat_picture(const uint8_t rgba[4], int width, int height)
{
    picture *made = picture_create(PICTURE_RGBA8, width, height);
    for (int i = 0; i < width * height; i++)
        memcpy(made->planes[0] + 4 * i, rgba, 4);
    made->opaque = rgba[3] == 255;
    return made;
}

static encoder_desc small(const char *path, const char *codec, int64_t frame_count)
{
    return (encoder_desc){path, codec, 64, 48, {30000, 1001}, .frame_count = frame_count, .opaque = true};
}

static bool render(encoder_desc desc, const uint8_t rgba[4], scrim_status *status)
{
    picture *frame = flat_picture(rgba, desc.width, desc.height);
    encoder *out = encoder_open(&desc, status);
    bool done = out;
    for (int64_t i = 0; done && i < desc.frame_count; i++)
        done = encoder_write(out, frame, status);
    shared_release(frame);
    if (done)
        return encoder_finish(out, status);
    encoder_abandon(out);
    return false;
}

static void assert_renders(encoder_desc desc, const uint8_t rgba[4], const uint8_t want[4], int tolerance)
{
    scrim_status status;
    if (!render(desc, rgba, &status))
        fail_msg("%s", status.message);
    const picture *got = first_picture(desc.path);
    assert_int_equal(got->width, desc.width);
    assert_int_equal(got->height, desc.height);
    assert_int_equal(got->opaque, want[3] == 255);
    assert_pixel(got, desc.width - 1, desc.height - 1, want, tolerance);
    shared_release(got);
}

static void videos_have_the_right_codec_colour_tags_and_timing(void **state)
{
    (void)state;
    static const char *const kinds[][3] = {
        {"a.mp4", NULL, "h264"},   {"b: 100%d.MKV", NULL, "h264"}, {"a.m4v", NULL, "h264"},
        {"a.MOV", NULL, "prores"}, {"b.mov", "H264", "h264"},      {"c.mov", "prores4444", "prores"},
    };
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        assert_renders(small(kinds[i][0], kinds[i][1], 7), brick, brick, 2);
        const asset *made = must_probe(kinds[i][0]);
        assert_string_equal(made->codec, kinds[i][2]);
        assert_int_equal(made->frame_count, 7);
        assert_null(made->starts);
        assert_true(rational_equal(made->time_unit, (rational){1001, 30000}));
        shared_release(made);
        shell("ffprobe -v error -of csv=p=0 -show_entries "
              "stream=color_range,color_space,color_transfer,color_primaries:format=duration 'file:%s' | tr '\\n' , | "
              "grep -E '^tv,bt709,bt709,bt709,0.23(3567|4000|3000),$' >/dev/null",
              kinds[i][0]);
    }
    assert_int_equal(files_here(), COUNT_OF(kinds));
}

static void alpha_is_kept_or_shown_over_black(void **state)
{
    (void)state;
    static const uint8_t grey[4] = {128, 128, 128, 255};
    static const struct {
        const char *path, *codec;
        const uint8_t *want;
        int tolerance;
    } kinds[] = {
        {"a.mov", NULL, half_white, 1}, {"a.mov", "hap_alpha", half_white, 1},
        {"a.png", NULL, half_white, 0}, {"a.mov", "prores", grey, 1},
        {"a.mov", "hap", grey, 8},      {"a.mov", "hap_q", grey, 1},
        {"a.mp4", NULL, grey, 1},
    };
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        encoder_desc desc = small(kinds[i].path, kinds[i].codec, 1);
        desc.opaque = false;
        assert_renders(desc, half_white, kinds[i].want, kinds[i].tolerance);
    }
}

static void odd_sizes_lose_no_pixel_or_are_refused(void **state)
{
    (void)state;
    static const char *const paths[] = {"a.mp4", "a.mov", "a.png"};
    for (size_t i = 0; i < 2 * COUNT_OF(paths); i++) {
        encoder_desc desc = small(paths[i / 2], NULL, 1);
        desc.width = i % 2 ? 65 : 1;
        desc.height = i % 2 ? 45 : 1;
        assert_renders(desc, brick, brick, 2);
    }
    scrim_status status;
    assert_false(render((encoder_desc){"b.mov", "hap", 67, 45, {25, 1}, .frame_count = 1}, brick, &status));
    assert_contains(status.message, "multiples of 4");
    assert_int_equal(files_here(), COUNT_OF(paths));
}

static void a_sequence_is_numbered_from_its_first_frame(void **state)
{
    (void)state;
    encoder_desc desc = small("f%04d.PNG", NULL, 5);
    desc.first_frame = 98;
    assert_renders(desc, brick, brick, 0);
    assert_true(file_stamp_of("f0098.PNG").exists && file_stamp_of("f0102.PNG").exists);
    assert_int_equal(files_here(), 5);
}

static void what_cannot_be_written_is_refused_with_the_cause(void **state)
{
    (void)state;
    static const char *const wrong[][3] = {
        {"a.avi", NULL, ".mp4"},
        {"a", NULL, ".mov"},
        {"a.mp4", "prores", "use .mov"},
        {"a.mov", "hapq", "hap_q"},
        {"a.png", "h264", "PNG"},
        {"-", "h264", "raw"},
        {"a.png", NULL, "%04d"},
        {"gone/a.mp4", NULL, "No such file"},
        {"gone/f%d.png", NULL, "No such file"},
    };
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        scrim_status status;
        encoder_desc desc = small(wrong[i][0], wrong[i][1], 2);
        assert_null(encoder_open(&desc, &status));
        assert_contains(status.message, wrong[i][2]);
    }
    assert_int_equal(files_here(), 0);
}

static void an_abandoned_render_or_a_full_disk_leaves_old_files_and_no_others(void **state)
{
    (void)state;
    static const char *const paths[][2] = {
        {"a.mp4", "a.mp4"}, {"a.mkv", "a.mkv"}, {"a.mov", "a.mov"}, {"f%d.png", "f0.png"}};
    picture *frame = flat_picture(brick, 64, 48);
    signal(SIGXFSZ, SIG_IGN);
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        write_text(paths[i][1], "old");
        encoder_desc desc = small(paths[i][0], NULL, 20);
        encoder *out = encoder_open(&desc, NULL);
        for (int n = 0; n < 10; n++)
            assert_true(encoder_write(out, frame, NULL));
        encoder_abandon(out);

        struct rlimit before;
        getrlimit(RLIMIT_FSIZE, &before);
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){i < 3 ? 1000 : 50, before.rlim_max});
        scrim_status status;
        bool done = render(desc, brick, &status);
        setrlimit(RLIMIT_FSIZE, &before);
        assert_false(done);
        assert_contains(status.message, "too large");
        assert_int_equal(file_stamp_of(paths[i][1]).size, 3);
        assert_int_equal(files_here(), i + 1);
    }
    shared_release(frame);
}

static void raw_frames_go_to_standard_output_until_it_closes(void **state)
{
    (void)state;
    signal(SIGPIPE, SIG_IGN);
    int ends[2], saved = dup(STDOUT_FILENO);
    assert_int_equal(pipe(ends), 0);
    dup2(ends[1], STDOUT_FILENO);
    uint8_t got[3 * 64 * 48 * 4];
    bool first = render(small("-", NULL, 2), brick, NULL);
    ssize_t size = read(ends[0], got, sizeof got);
    close(ends[0]);
    scrim_status status;
    bool second = render(small("-", NULL, 2), brick, &status);
    dup2(saved, STDOUT_FILENO);
    assert_true(first && !second);
    assert_int_equal(size, 2 * 64 * 48 * 4);
    assert_memory_equal(got + size - 4, brick, 4);
    assert_contains(status.message, "Broken pipe");
}

static void a_png_in_memory_has_exact_pixels(void **state)
{
    (void)state;
    picture *frame = flat_picture(half_white, 33, 7);
    text_buffer png = {0};
    assert_true(encoder_png(frame, &png, NULL));
    assert_true(file_replace("a.png", png.data, png.size, NULL));
    const picture *got = first_picture("a.png");
    assert_pixel(got, 32, 6, half_white, 0);
    shared_release(got);
    shared_release(frame);
    free(png.data);
}

int main(void)
{
    media_silence_libraries();
    const struct CMUnitTest tests[] = {
        scratch_test(videos_have_the_right_codec_colour_tags_and_timing),
        scratch_test(alpha_is_kept_or_shown_over_black),
        scratch_test(odd_sizes_lose_no_pixel_or_are_refused),
        scratch_test(a_sequence_is_numbered_from_its_first_frame),
        scratch_test(what_cannot_be_written_is_refused_with_the_cause),
        scratch_test(an_abandoned_render_or_a_full_disk_leaves_old_files_and_no_others),
        scratch_test(raw_frames_go_to_standard_output_until_it_closes),
        scratch_test(a_png_in_memory_has_exact_pixels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
