#include "media_kit.h"

#include "media/still.h"
#include "video/hap.h"

#define TO_709 "-vf scale=out_color_matrix=bt709"
#define FFV1 " -c:v ffv1 -pix_fmt "

static const uint8_t brick[4] = {200, 60, 40, 255}, glass[4] = {255, 255, 255, 128}, grey[4] = {77, 77, 77, 255};

static void every_layout_keeps_its_colour_and_says_whether_it_is_opaque(void **state)
{
    (void)state;
    static const struct {
        const char *name, *options;
        const uint8_t *colour;
        picture_format format;
        int tolerance, lines;
    } kinds[] = {
        {"a.mkv", FFV1 "yuv420p", brick, PICTURE_YUV, 2, 718},
        {"a.mkv", TO_709 FFV1 "yuv420p", brick, PICTURE_YUV, 2, 720},
        {"a.mkv", "-colorspace smpte170m" FFV1 "yuv422p10", brick, PICTURE_YUV, 2, 720},
        {"a.mkv", TO_709 ":out_range=pc -colorspace bt709 -color_range pc" FFV1 "yuv444p16", brick, PICTURE_YUV, 2},
        {"a.mp4", "-vf scale=out_color_matrix=bt2020 -colorspace bt2020nc " H264 "10", brick, PICTURE_YUV, 3},
        {"a.mp4", H264 " -pix_fmt yuvj420p", brick, PICTURE_YUV, 2},
        {"a.mkv", FFV1 "yuv411p", brick, PICTURE_YUV, 2},
        {"a.mov", "-c:v rawvideo -pix_fmt uyvy422", brick, PICTURE_YUV, 2},
        {"a.nut", "-c:v rawvideo -pix_fmt nv12", brick, PICTURE_YUV, 2},
        {"a.nut", "-c:v rawvideo -pix_fmt yuv420p10be", brick, PICTURE_YUV, 2},
        {"a.avi", "-c:v rawvideo -pix_fmt bgr24", brick, PICTURE_RGBA8, 0},
        {"a.mkv", "-c:v libx264rgb -qp 0", brick, PICTURE_RGBA8, 0},
        {"a.mov", "-c:v prores_ks -profile:v 4444 -pix_fmt yuva444p10", glass, PICTURE_YUV, 1},
        {"a.webm", "-c:v libvpx-vp9 -lossless 1 -pix_fmt yuva420p", glass, PICTURE_YUV, 1},
        {"a.mov", "-c:v hap", brick, PICTURE_BC1, 4},
        {"a.mov", "-c:v hap -format hap_alpha", glass, PICTURE_BC3, 0},
        {"a.mov", "-c:v hap -format hap_q", grey, PICTURE_BC3_YCOCG, 1},
        {"a.jpg", "-q:v 1", brick, PICTURE_YUV, 2, 720},
        {"a.webp", "-quality 100", brick, PICTURE_YUV, 3, 720},
        {"a.webp", "-lossless 1", glass, PICTURE_RGBA8, 0},
        {"a.png", "", brick, PICTURE_RGBA8, 0},
        {"a.png", "", glass, PICTURE_RGBA8, 0},
        {"a.png", "-pix_fmt rgb24", brick, PICTURE_RGBA8, 0},
        {"a.png", "-pix_fmt rgba64be", glass, PICTURE_RGBA8, 1},
        {"a.png", "-pix_fmt gray", grey, PICTURE_RGBA8, 0},
        {"a.png", "-pix_fmt gray16be", grey, PICTURE_RGBA8, 0},
        {"a.png", "-pix_fmt ya8", glass, PICTURE_RGBA8, 1},
        {"a.png", "-lavfi 'split[a][b];[a]palettegen[p];[b][p]paletteuse'", brick, PICTURE_RGBA8, 0},
        {"a.tif", "-pix_fmt rgb48le", brick, PICTURE_RGBA8, 1},
        {"a.bmp", "-pix_fmt bgr24", brick, PICTURE_RGBA8, 0},
        {"a.TGA", "", glass, PICTURE_RGBA8, 0},
        {"a.dpx", "-pix_fmt gbrp10le", brick, PICTURE_RGBA8, 1},
    };
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        int height = kinds[i].lines ? kinds[i].lines : 16;
        make_flat(kinds[i].name, kinds[i].colour, 36, height, kinds[i].options);
        const picture *got = first_picture(kinds[i].name);
        const asset *source = must_probe(kinds[i].name);
        bool opaque = kinds[i].colour[3] == 255;
        if (got->format != kinds[i].format || got->opaque != opaque || source->opaque != opaque)
            fail_msg("%s %s has format %d, opaque %d", kinds[i].name, kinds[i].options, got->format, got->opaque);
        assert_pixel(got, 35, height - 1, kinds[i].colour, kinds[i].tolerance);
        shared_release(got);
        shared_release(source);
    }
}

static void chroma_is_sited_as_the_format_says(void **state)
{
    (void)state;
    make_flat("a.mp4", brick, 16, 16, H264);
    make_flat("a.jpg", brick, 16, 16, "-pix_fmt yuvj420p");
    const picture *video = first_picture("a.mp4"), *photo = first_picture("a.jpg");
    assert_true(video->yuv.cosited_x && !photo->yuv.cosited_x);
    shared_release(video);
    shared_release(photo);
}

static void one_translucent_pixel_anywhere_is_noticed(void **state)
{
    (void)state;
    uint8_t pixels[2][3][4];
    for (int i = 0; i < 6; i++) {
        memset(pixels, 255, sizeof pixels);
        pixels[i / 3][i % 3][3] = 254;
        make_from_pixels("a.png", &pixels[0][0][0], 3, 2, 1, "25", "");
        const asset *got = must_probe("a.png");
        assert_true(got->kind == ASSET_STILL && !got->opaque);
        shared_release(got);
    }
}

/* 8 by 4 pixels: long section headers, a section that is not known, and two chunks in the opposite order. */
static const uint8_t unusual_frame[] = {
    0,   0,      0,   0xCB, 57,  0,   0,   0,   35,  0,   0, 1, /* the frame, and its instructions */
    1,   0,      0,   0x77, 0,                                  /* unknown */
    2,   0,      0,   2,    0xA, 0xB,                           /* plain, then Snappy */
    8,   0,      0,   3,    8,   0,   0,   0,   10,  0,   0, 0, /* sizes */
    8,   0,      0,   4,    10,  0,   0,   0,   0,   0,   0, 0, /* offsets */
    8,   7 << 2, 'i', 'j',  'k', 'l', 'm', 'n', 'o', 'p',       /* the second chunk */
    'a', 'b',    'c', 'd',  'e', 'f', 'g', 'h',
};

static void hap_follows_a_table_of_offsets(void **state)
{
    (void)state;
    picture *blocks = picture_create(PICTURE_BC1, 8, 4), *wider = picture_create(PICTURE_BC1, 12, 4);
    assert_true(hap_unpack(unusual_frame, sizeof unusual_frame, blocks, NULL));
    assert_memory_equal(blocks->planes[0], "abcdefghijklmnop", 16);
    assert_false(hap_unpack(unusual_frame, sizeof unusual_frame, wider, NULL));
    shared_release(blocks);
    shared_release(wider);
}

static void damaged_hap_stays_within_its_bounds(void **state)
{
    (void)state;
    static const uint8_t padding[PICTURE_PADDING];
    picture *blocks = picture_create(PICTURE_BC1, 8, 4);
    uint64_t seed = 1;
    for (int i = 0; i < 50000; i++) {
        size_t size = i % 8 ? sizeof unusual_frame : random_below(&seed, sizeof unusual_frame);
        uint8_t *bytes = memcpy(memory_zeroed(size), unusual_frame, size);
        for (int n = 0; n < 2 && size == sizeof unusual_frame; n++)
            bytes[random_below(&seed, sizeof unusual_frame)] = (uint8_t)random_below(&seed, i % 2 ? 256 : 20);
        assert_true(!hap_unpack(bytes, size, blocks, NULL) || size == sizeof unusual_frame);
        assert_memory_equal(blocks->planes[0] + 16, padding, sizeof padding);
        free(bytes);
    }
    shared_release(blocks);
}

static void a_png_read_as_a_still_has_the_pixels_of_its_clip(void **state)
{
    (void)state;
    enum { WIDTH = 37, HEIGHT = 9 };
    static const char *const layouts[] = {"rgba", "rgb24", "pal8", "monob", "gray16be", "rgb48be", "rgba64be"};
    for (size_t i = 0; i < COUNT_OF(layouts); i++) {
        ffmpeg("-f lavfi -i rgbtestsrc=s=%dx%d,format=rgba -frames:v 1 -pix_fmt %s a.png", WIDTH, HEIGHT, layouts[i]);
        const picture *still = still_read_png("a.png", NULL), *shown = first_picture("a.png");
        assert_non_null(still);
        assert_int_equal(still->opaque, shown->opaque);
        for (int y = 0; y < HEIGHT; y++)
            if (memcmp(still->planes[0] + y * 4 * WIDTH, shown->planes[0] + y * shown->strides[0], 4 * WIDTH) != 0)
                fail_msg("row %d of %s differs", y, layouts[i]);
        shared_release(still);
        shared_release(shown);
    }
}

int main(void)
{
    media_silence_libraries();
    const struct CMUnitTest tests[] = {
        scratch_test(every_layout_keeps_its_colour_and_says_whether_it_is_opaque),
        scratch_test(chroma_is_sited_as_the_format_says),
        scratch_test(one_translucent_pixel_anywhere_is_noticed),
        scratch_test(a_png_read_as_a_still_has_the_pixels_of_its_clip),
        cmocka_unit_test(hap_follows_a_table_of_offsets),
        cmocka_unit_test(damaged_hap_stays_within_its_bounds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
