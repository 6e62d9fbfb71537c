#include "kit.h"

#include <math.h>

#include "base/file.h"
#include "base/shared.h"
#include "media/cube.h"
#include "ocio_reference.h"

#define SWAP_ROWS "0 0 0\n0 1 0\n1 0 0\n1 1 0\n0 0 1\n0 1 1\n1 0 1\n1 1 1\n"

static const lut *must_read(void)
{
    scrim_status status;
    const lut *got = cube_read("a.cube", &status);
    if (!got)
        fail_msg("%s", status.message);
    return got;
}

static void assert_maps(const float from[3], const float to[3])
{
    const lut *got = must_read();
    float rgb[3] = {from[0], from[1], from[2]};
    lut_apply(got, rgb);
    for (int c = 0; c < 3; c++)
        assert_no_further(rgb[c], to[c], 1e-5);
    shared_release(got);
}

static void each_kind_of_table_agrees_with_opencolorio(void **state)
{
    (void)state;
    static const struct {
        const char *header;
        int rows;
    } kinds[] = {
        {"LUT_3D_SIZE 2", 8},
        {"TITLE \"x\"\nLUT_3D_SIZE 7\nDOMAIN_MIN -0.1 0 0.1\nDOMAIN_MAX 1 2 0.9", 343},
        {"LUT_1D_SIZE 20", 20},
        {"LUT_1D_SIZE 9\nDOMAIN_MIN 0.2 0 0\nDOMAIN_MAX 1 1.5 1", 9},
        {"LUT_3D_SIZE 3\nLUT_3D_INPUT_RANGE -0.1 1.1", 27},
        {"LUT_1D_SIZE 6\nLUT_1D_INPUT_RANGE 0 2\nLUT_3D_SIZE 4\nLUT_3D_INPUT_RANGE 0.1 0.9", 70},
    };
    uint64_t seed = 1;
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        text_buffer text = {0};
        text_add_format(&text, "%s\n", kinds[i].header);
        for (int k = 0; k < 3 * kinds[i].rows; k++)
            text_add_format(&text, "%f%c", random_below(&seed, 1000) / 999.0, k % 3 == 2 ? '\n' : ' ');
        write_text("a.cube", text.data);
        free(text.data);
        float got[600], wanted[600];
        for (size_t k = 0; k < COUNT_OF(got); k++)
            got[k] = wanted[k] = (float)random_below(&seed, 140) / 100 - 0.2f;
        ocio_reference("ocio_profile_version: 1\nsearch_path: .\ncolorspaces: [!<ColorSpace> {name: raw}]\n", NULL,
                       "a.cube", NULL, wanted, COUNT_OF(got) / 3);
        const lut *read = must_read();
        for (size_t k = 0; k < COUNT_OF(got); k += 3)
            lut_apply(read, got + k);
        shared_release(read);
        for (size_t k = 0; k < COUNT_OF(got); k++)
            assert_no_further(got[k], wanted[k], 1e-4);
    }
}

static void a_file_as_programs_save_it_reads_like_a_clean_one(void **state)
{
    (void)state;
    static const char *const texts[] = {
        "\xef\xbb\xbfLUT_3D_SIZE 2\r\n0 0 0\r\n0 1 0\r\n1 0 0\r\n1 1 0\r\n0 0 1\r\n0 1 1\r\n1 0 1\r\n1 1 1",
        "LUT_3D_SIZE 2\r0 0 0\r0 1 0\r1 0 0\r1 1 0\r0 0 1\r0 1 1\r1 0 1\r1 1 1\r\x1a",
        "# caf\xe9\n\nTITLE \"Take #2\"\n  lut_3d_size\t2 # points\nLUT_FORMAT FLOAT\n\n#data\n" SWAP_ROWS
        "\n\n# end\n",
        "LUT_3D_SIZE 2\n\t0.0\t0e0\t-0 \n.0 +1 0\n1.0E+00 0 0\n1, 1, 0\n0,0,1\n0,0 1,0 1,0\n1.0,0.0,1.0\n1 1 1\n",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        write_text("a.cube", texts[i]);
        assert_maps((float[]){0.1f, 0.6f, 0.9f}, (float[]){0.6f, 0.1f, 0.9f});
        assert_maps((float[]){0.9f, 0.2f, 0.5f}, (float[]){0.2f, 0.9f, 0.5f});
    }
    text_buffer wide = {0};
    text_add(&wide, "\xff\xfe");
    for (const char *at = "LUT_3D_SIZE 2\r\n" SWAP_ROWS; *at; at++)
        text_add_bytes(&wide, (char[]){*at, 0}, 2);
    assert_true(file_replace("a.cube", wide.data, wide.size, NULL));
    free(wide.data);
    assert_maps((float[]){0.1f, 0.6f, 0.9f}, (float[]){0.6f, 0.1f, 0.9f});
}

static void video_range_is_scaled_on_the_way_in_and_out(void **state)
{
    (void)state;
    write_text("a.cube", "LUT_3D_SIZE 2\nLUT_IN_VIDEO_RANGE\n" SWAP_ROWS);
    assert_maps((float[]){0, 1, 0}, (float[]){940.0f / 1023, 64.0f / 1023, 64.0f / 1023});
    write_text("a.cube", "LUT_3D_SIZE 2\nLUT_IN_VIDEO_RANGE\nLUT_OUT_VIDEO_RANGE\n" SWAP_ROWS);
    assert_maps((float[]){0, 1, 0.5f}, (float[]){1, 0, 0.5f});
}

static void a_broken_file_is_refused_with_its_line(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"", "it is not a .cube file"},
        {"<html>\n", "it is not a .cube file"},
        {"# a\r\n" SWAP_ROWS, "line 2: LUT_3D_SIZE or LUT_1D_SIZE must come before"},
        {"LUT_3D_SIZE 1\n", "line 1: the size must be a whole number from 2 to 129"},
        {"LUT_3D_SIZE 4000\n", "line 1: the size must be"},
        {"LUT_1D_SIZE\n", "line 1: there must be 1 number, not 0"},
        {"LUT_3D_SIZE 3\n" SWAP_ROWS, "line 9: the file ends after 8 of the table's 27 rows"},
        {"LUT_3D_SIZE 2\n" SWAP_ROWS "1 1 1\n", "line 10: the table has more than the 8 rows"},
        {"LUT_1D_SIZE 2\n0 0 0\n1 1\n", "line 3: there must be 3 numbers, not 2"},
        {"LUT_1D_SIZE 2\n0 0 0\n1 1 1 1 1\n", "line 3: there must be 3 numbers, not 5"},
        {"LUT_1D_SIZE 2\n0 0 0\n1 nan 1\n", "line 3: \"nan\" is not a finite number"},
        {"LUT_1D_SIZE 2\n0 0 0\n1 1x 1\n", "line 3: \"1x\""},
        {"LUT_1D_SIZE 2\n0 0 0\nLUT_1D_SIZE 9\n", "line 3: \"LUT_1D_SIZE\""},
        {"LUT_1D_SIZE 2\nDOMAIN_MAX 1 0 1\n0 0 0\n1 1 1\n", "DOMAIN_MAX"},
        {"LUT_1D_SIZE 2\nLUT_1D_INPUT_RANGE 1 1\n", "line 2: the range must end above its start"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        scrim_status status;
        write_text("a.cube", cases[i][0]);
        assert_null(cube_read("a.cube", &status));
        assert_contains(status.message, cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(each_kind_of_table_agrees_with_opencolorio),
        scratch_test(a_file_as_programs_save_it_reads_like_a_clean_one),
        scratch_test(video_range_is_scaled_on_the_way_in_and_out),
        scratch_test(a_broken_file_is_refused_with_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
