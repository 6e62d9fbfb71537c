#include "media_kit.h"

#include <libavutil/intreadwrite.h>
#include <sys/stat.h>
#include <unistd.h>

#include "probe/orientation.h"

static const uint8_t brick[4] = {200, 60, 40, 255};

static void constant_rates_are_exact_however_the_container_rounds(void **state)
{
    (void)state;
    static const struct {
        const char *name, *rate, *options;
        int count;
        rational unit;
    } kinds[] = {
        {"a.mkv", "30000/1001", H264, 7, {1001, 30000}},
        {"a.mkv", "30", H264, 7, {1, 30}},
        {"a.mkv", "24000/1001", H264, 1, {1001, 24000}},
        {"a.mkv", "60000/1001", H264, 300, {1001, 60000}},
        {"a.ts", "24000/1001", H264, 50, {1001, 24000}},
        {"a.flv", "30000/1001", H264, 50, {1001, 30000}},
        {"a.mov", "30000/1001", H264 " -video_track_timescale 600", 200, {1001, 30000}},
        {"a.mov", "2997/100", "-c:v hap", 9, {1001, 30000}},
        {"a.mp4", "25/2", H264, 9, {2, 25}},
        {"a.mp4", "1/10", H264, 3, {10, 1}},
        {"a.mp4", "30", H264, 1, {1, 30}},
        {"a.gif", "30", "", 60, {1, 30}},
    };
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        make_counter(kinds[i].name, kinds[i].count, kinds[i].rate, kinds[i].options);
        const asset *got = must_probe(kinds[i].name);
        if (got->starts || got->frame_count != kinds[i].count || !rational_equal(got->time_unit, kinds[i].unit))
            fail_msg("%s at %s: %d frames of %d/%d s", kinds[i].name, kinds[i].rate, (int)got->frame_count,
                     (int)got->time_unit.num, (int)got->time_unit.den);
        shared_release(got);
    }
}

static void assert_start(const asset *got, int64_t frame, int64_t num, int64_t den)
{
    assert_non_null(got->starts);
    assert_true(
        rational_equal((rational){got->starts[frame] * got->time_unit.num, got->time_unit.den}, (rational){num, den}));
}

static void dropped_frames_leave_the_others_at_their_exact_times(void **state)
{
    (void)state;
    make_counter("a.mkv", 41, "30000/1001", "-vf \"select='lt(n,20)+not(mod(n,5))'\" -vsync vfr " H264);
    const asset *got = must_probe("a.mkv");
    assert_int_equal(got->frame_count, 25);
    for (int frame = 0; frame < 25; frame++)
        assert_start(got, frame, (frame < 20 ? frame : 20 + 5 * (frame - 20)) * 1001, 30000);
    assert_start(got, 25, 41 * 1001, 30000);
    shared_release(got);
}

static void irregular_times_and_a_long_last_frame_are_kept(void **state)
{
    (void)state;
    make_counter("a.mp4", 9, "25", "-vf settb=1/1000,setpts=N*N*7+N*30 -vsync passthrough -enc_time_base 1:1000 " H264);
    const asset *got = must_probe("a.mp4");
    for (int frame = 0; frame < 9; frame++)
        assert_start(got, frame, frame * frame * 7 + frame * 30, 1000);
    shared_release(got);
    make_counter("a.gif", 4, "10", "-final_delay 200");
    got = must_probe("a.gif");
    assert_start(got, 4, 23, 10);
    shared_release(got);
}

static void assert_sound(const char *path, asset_kind kind, int64_t frames, double seconds)
{
    const asset *got = must_probe(path);
    assert_int_equal(got->kind, kind);
    assert_int_equal(got->frame_count, frames);
    assert_int_equal(got->sound.channels, 2);
    assert_int_equal(got->sound.rate, 48000);
    assert_no_further(rational_to_double(got->sound.duration), seconds, 0.05);
    shared_release(got);
}

static void sound_is_described_and_does_not_lengthen_the_pictures(void **state)
{
    (void)state;
    make_counter("v.mp4", 25, "25", H264);
    make_flat("cover.png", brick, 16, 16, "");
    ffmpeg("-f lavfi -i sine=d=1.3:r=48000 -ac 2 a.wav");
    ffmpeg("-i v.mp4 -i a.wav -c:v copy a.mp4 -c:v copy a.mkv -c:v copy a.ts");
    ffmpeg("-i a.wav a.aiff a.ogg a.aac a.mka");
#define WITH_COVER " -map 0 -map 1 -c:v copy -disposition:v attached_pic "
    ffmpeg("-i a.wav -i cover.png" WITH_COVER "a.mp3" WITH_COVER "a.flac" WITH_COVER "a.m4a");
    static const char *const videos[] = {"a.mp4", "a.mkv", "a.ts"};
    static const char *const sounds[] = {"a.wav", "a.aiff", "a.ogg", "a.aac", "a.mka", "a.mp3", "a.flac", "a.m4a"};
    for (size_t i = 0; i < COUNT_OF(videos); i++)
        assert_sound(videos[i], ASSET_VIDEO, 25, 1.3);
    for (size_t i = 0; i < COUNT_OF(sounds); i++)
        assert_sound(sounds[i], ASSET_SOUND, 0, 1.3);
}

static void pixel_aspect_comes_from_the_container_or_else_the_stream(void **state)
{
    (void)state;
    make_counter("a.ts", 30, "25", "-vf setsar=4/3 " H264);
    ffmpeg("-i a.ts -c copy a.mp4 -c copy -aspect 4:1 a.mkv");
    static const struct {
        const char *name;
        rational aspect;
    } kinds[] = {{"a.ts", {4, 3}}, {"a.mp4", {4, 3}}, {"a.mkv", {2, 1}}};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        const asset *got = must_probe(kinds[i].name);
        assert_true(rational_equal(got->pixel_aspect, kinds[i].aspect));
        assert_true(got->width == COUNTER_WIDTH && got->height == COUNTER_HEIGHT && got->opaque);
        shared_release(got);
    }
}

/* The ffmpeg command turns a picture upright itself. The marked pixel must land where the asset's orientation puts it.
 */
static void assert_upright_as_ffmpeg_shows(const char *path)
{
    const asset *got = must_probe(path);
    int x = 12, y = 4, width = got->width, height = got->height;
    if (got->orientation.mirrored)
        x = width - 1 - x;
    for (int turn = 0; turn < got->orientation.quarter_turns; turn++) {
        int turned_x = height - 1 - y, turned_width = height;
        y = x, x = turned_x, height = width, width = turned_width;
    }
    shared_release(got);
    ffmpeg("-i %s -frames:v 1 upright.png", path);
    const picture *upright = first_picture("upright.png");
    assert_true(upright->width == width && upright->height == height);
    assert_pixel(upright, x, y, (uint8_t[]){255, 255, 255, 255}, 60);
    shared_release(upright);
}

static void make_marked(const char *name, text_buffer *content)
{
    ffmpeg("-f lavfi -i color=black:64x32,drawbox=8:0:8:8:white:fill -frames:v 1 %s", name);
    assert_true(file_read(name, 1 << 20, content, NULL));
}

static void video_has_all_eight_orientations(void **state)
{
    (void)state;
    text_buffer movie = {0};
    make_marked("a.mp4", &movie);
    char *matrix = (char *)memmem(movie.data, movie.size, "tkhd", 4) + 44;
    for (int i = 0; i < 8; i++) {
        int32_t first = i & 1 ? -65536 : 65536, second = i & 2 ? -65536 : 65536;
        memset(matrix, 0, 20);
        AV_WB32(matrix + (i & 4 ? 4 : 0), first);
        AV_WB32(matrix + (i & 4 ? 12 : 16), second);
        assert_true(file_replace("a.mp4", movie.data, movie.size, NULL));
        assert_upright_as_ffmpeg_shows("a.mp4");
    }
    free(movie.data);
}

#define EXIF_SIX "MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0"

static void a_photograph_has_all_eight_orientations(void **state)
{
    (void)state;
    text_buffer plain = {0}, tagged = {0};
    make_marked("a.jpg", &plain);
    static const char header[] = "\xFF\xD8\xFF\xE1\0\x22"
                                 "Exif\0\0" EXIF_SIX;
    text_add_bytes(&tagged, header, sizeof header - 1);
    text_add_bytes(&tagged, plain.data + 2, plain.size - 2);
    for (char tag = 0; tag <= 9; tag++) {
        tagged.data[31] = tag;
        assert_true(file_replace("a.jpg", tagged.data, tagged.size, NULL));
        assert_upright_as_ffmpeg_shows("a.jpg");
    }
    free(plain.data);
    free(tagged.data);
}

static void exif_is_found_in_other_stills_and_may_be_cut_anywhere(void **state)
{
    (void)state;
#define BYTES(text)            \
    {                          \
        text, sizeof(text) - 1 \
    }
    static const struct {
        const char *bytes;
        size_t size;
    } files[] = {
        BYTES("II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0"),
        BYTES("\x89PNG\r\n\x1A\n\0\0\0\0tEXt....\0\0\0\x1A"
              "eXIf" EXIF_SIX),
        BYTES("RIFF....WEBPVP8X\x01\0\0\0..EXIF\x1A\0\0\0" EXIF_SIX),
    };
    for (size_t i = 0; i < COUNT_OF(files); i++)
        for (size_t size = 0; size <= files[i].size; size++) {
            uint8_t *exact = memcpy(memory_zeroed(size), files[i].bytes, size);
            int turns = orientation_from_image(exact, size).quarter_turns;
            assert_true(turns == 1 || (turns == 0 && size < files[i].size));
            free(exact);
        }
}

static void odd_names_are_just_files(void **state)
{
    (void)state;
    make_flat("a.png", brick, 8, 8, "");
    make_counter("a.mp4", 3, "25", H264);
    shell("mkdir '100%%d: b' && cp a.png '100%%d: b/f1.png' && cp a.png 'f%%d.png' && cp a.png f1.png && "
          "cp a.mp4 'concat:x|y' && cp a.mp4 misnamed.png");
    static const struct {
        const char *name;
        asset_kind kind;
    } kinds[] = {{"100%d: b/f1.png", ASSET_STILL},
                 {"100%d: b/f%d.png", ASSET_SEQUENCE},
                 {"f%d.png", ASSET_STILL},
                 {"concat:x|y", ASSET_VIDEO},
                 {"misnamed.png", ASSET_VIDEO}};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        const asset *got = must_probe(kinds[i].name);
        assert_int_equal(got->kind, kinds[i].kind);
        shared_release(got);
        shared_release(first_picture(kinds[i].name));
    }
    assert_refused("file:a.mp4", "No such file");
    assert_refused("g%04d.png", "no numbered file");
}

static void a_file_cannot_lead_to_another(void **state)
{
    (void)state;
    make_counter("a.ts", 30, "25", H264);
    write_text("list.mp4", "ffconcat version 1.0\nfile a.ts\n");
    write_text("list.m3u8", "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\na.ts\n#EXT-X-ENDLIST\n");
    assert_refused("list.mp4", "Scrim reads");
    assert_refused("list.m3u8", "Scrim reads");
}

static void what_is_not_whole_media_is_refused_with_the_cause(void **state)
{
    (void)state;
    int descriptors = open_descriptors();
    assert_int_equal(mkfifo("pipe.mov", 0600), 0);
    write_text("empty.mov", "");
    write_text("notes.mov", "These are the notes for tonight, and not a film at all.\n");
    make_counter("cut.mp4", 20, "25", H264);
    make_counter("cut.png", 1, "25", "");
    shell("truncate -s 1000 cut.mp4 && truncate -s 100 cut.png");
    make_flat("wide.png", brick, 16385, 1, "");
    static const char *const wrong[][2] = {
        {"gone.mov", "No such file"}, {".", "folder"},        {"pipe.mov", "not an ordinary file"},
        {"empty.mov", "empty"},       {"notes.mov", "Scrim"}, {"cut.mp4", "damaged or incomplete"},
        {"cut.png", "cut short"},     {"wide.png", "16384"},
    };
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        assert_refused(wrong[i][0], wrong[i][1]);
    assert_int_equal(open_descriptors(), descriptors);
}

static void a_quicktime_file_is_probed_without_reading_its_payload(void **state)
{
    (void)state;
    ffmpeg("-f lavfi -i testsrc2=s=320x240:d=8 -f lavfi -i sine=d=8 -c:v hap -compressor none -c:a pcm_s16le a.mov");
    disk.bytes = 0;
    const asset *got = must_probe("a.mov");
    assert_int_equal(got->frame_count, 200);
    assert_in_range(disk.bytes, 1, file_stamp_of("a.mov").size / 20);
    shared_release(got);
}

int main(void)
{
    media_silence_libraries();
    const struct CMUnitTest tests[] = {
        scratch_test(constant_rates_are_exact_however_the_container_rounds),
        scratch_test(dropped_frames_leave_the_others_at_their_exact_times),
        scratch_test(irregular_times_and_a_long_last_frame_are_kept),
        scratch_test(sound_is_described_and_does_not_lengthen_the_pictures),
        scratch_test(pixel_aspect_comes_from_the_container_or_else_the_stream),
        scratch_test(video_has_all_eight_orientations),
        scratch_test(a_photograph_has_all_eight_orientations),
        cmocka_unit_test(exif_is_found_in_other_stills_and_may_be_cut_anywhere),
        scratch_test(odd_names_are_just_files),
        scratch_test(a_file_cannot_lead_to_another),
        scratch_test(what_is_not_whole_media_is_refused_with_the_cause),
        scratch_test(a_quicktime_file_is_probed_without_reading_its_payload),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
