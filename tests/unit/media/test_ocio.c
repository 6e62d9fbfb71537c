/* Baked transforms, against OpenColorIO's own processor. */
#include "kit.h"

#include <math.h>
#include <stdio.h>

#include "base/shared.h"
#include "base/text.h"
#include "color/config.h"
#include "ocio_reference.h"

enum { COLORS = 6000 };

typedef struct errors {
    double largest, most; /* in codes of 255. `most` holds for 99% of the channels */
} errors;

static int compare_floats(const void *a, const void *b)
{
    return COMPARE(*(const float *)a, *(const float *)b);
}

/* 8-bit codes, with more than their share of greys and of the cube's faces. */
static void random_signals(float colors[COLORS][3])
{
    uint64_t seed = 1;
    for (int i = 0; i < COLORS; i++)
        for (int c = 0; c < 3; c++) {
            const int code = i < 256 ? i : (int)random_below(&seed, 296) - 20;
            colors[i][c] = (float)CLAMP(code, 0, 255) / 255;
        }
}

/* What a camera might see: 12 stops, and nothing more saturated than 50 to 1. */
static void random_scenes(float colors[COLORS][3], const char *space)
{
    uint64_t seed = 1;
    for (int i = 0; i < COLORS; i++) {
        const float light = 0.18f * exp2f((float)random_below(&seed, 1200) / 100 - 6);
        for (int c = 0; c < 3; c++)
            colors[i][c] = light * powf(50, -(float)random_below(&seed, 1000) / 1000);
    }
    ocio_reference(color_built_in_config, "Linear", space, NULL, *colors, COLORS);
}

static errors compare(float got[COLORS][3], float wanted[COLORS][3])
{
    float *differences = memory_zeroed(sizeof(float[COLORS][3]));
    for (int i = 0; i < 3 * COLORS; i++) {
        assert_true(isfinite(got[i / 3][i % 3]));
        differences[i] = 255 * fabsf(CLAMP(got[i / 3][i % 3], 0, 1) - CLAMP(wanted[i / 3][i % 3], 0, 1));
    }
    qsort(differences, 3 * COLORS, sizeof *differences, compare_floats);
    const errors found = {differences[3 * COLORS - 1], differences[3 * COLORS * 99 / 100]};
    free(differences);
    return found;
}

typedef struct journey {
    const char *input, *working, *display, *view;
    errors allowed;
} journey;

/* A picture's way from its own space to a display. */
static void assert_journey(const color_config *config, const char *text, const char *space, journey way)
{
    scrim_status status;
    const palette *show = color_palette_create(config, space, way.working, &status);
    const color_conversion *in = show ? color_input_create(show, way.input, &status) : NULL;
    const color_conversion *out = in ? color_display_create(show, way.display, way.view, &status) : NULL;
    if (!out) {
        fail_msg("%s", status.message);
        return;
    }
    static float got[COLORS][3], wanted[COLORS][3];
    random_signals(got);
    if (text == color_built_in_config && !text_equal(way.input, "sRGB"))
        random_scenes(got, way.input);
    memcpy(wanted, got, sizeof got);
    for (int i = 0; i < COLORS; i++) {
        lut_apply(in->baked, got[i]);
        lut_apply(out->baked, got[i]);
    }
    const char *between = *way.working ? way.working : space;
    ocio_reference(text, way.input, between, NULL, *wanted, COLORS);
    ocio_reference(text, between, way.display, way.view, *wanted, COLORS);
    const errors found = compare(got, wanted);
    print_message("%s, %s, %s, %s: %d and %d steps, 99%% within %.3f, all within %.3f\n", way.input, between,
                  way.display, way.view, in->baked->count, out->baked->count, found.most, found.largest);
    assert_true(found.largest <= way.allowed.largest && found.most <= way.allowed.most);
    shared_release(in);
    shared_release(out);
    shared_release(show);
}

static void the_built_in_config_agrees_with_the_processor(void **state)
{
    (void)state;
    const color_config *config = color_config_read(NULL, NULL);
    assert_non_null(config);
    const char *each;
    for (int i = 0; (each = ocio_space_at(config->parsed, i)); i++)
        assert_journey(config, color_built_in_config, "sRGB",
                       (journey){each, "Linear", "sRGB", "Standard", {0.2, 0.05}});
    for (int i = 0; (each = ocio_display_at(config->parsed, i)); i++)
        assert_journey(config, color_built_in_config, "sRGB", (journey){"sRGB", "", each, "Standard", {0.6, 0.2}});
    shared_release(config);
}

static void an_aces_view_is_sampled_closely(void **state)
{
    (void)state;
    static const journey ways[] = {
        {"sRGB", "ACEScg", "sRGB", "ACES", {2.5, 1}},
        {"ACEScct", "ACEScg", "Rec.709", "ACES", {2.5, 1}},
        {"ARRI LogC3", "Linear", "sRGB", "ACES", {2.5, 1}},
        {"sRGB", "", "sRGB", "ACES", {2.5, 1}},
    };
    const color_config *config = color_config_read(NULL, NULL);
    for (size_t i = 0; i < COUNT_OF(ways); i++)
        assert_journey(config, color_built_in_config, "sRGB", ways[i]);
    shared_release(config);
}

#define POWER "!<ExponentTransform> {value: 1.1}, "
#define MIXING "!<MatrixTransform> {matrix: [.9, .1, 0, 0, .05, .9, .05, 0, 0, .1, .9, 0, 0, 0, 0, 1]}, "
#define THRICE POWER MIXING POWER MIXING POWER MIXING
#define SPACE(name, children) \
    "  - !<ColorSpace> {name: " name ", to_scene_reference: !<GroupTransform> {children: [" children "]}}\n"

// clang-format off
static const char studio[] =
    "ocio_profile_version: 2\n"
    "search_path: .\n"
    "roles: {default: lin, color_picking: video}\n"
    "looks:\n"
    "  - !<Look> {name: warm, process_space: video, transform: !<CDLTransform> {slope: [1.1, 1, .9], sat: 1.2}}\n"
    "displays:\n"
    "  wall:\n"
    "    - !<View> {name: plain, colorspace: video}\n"
    "    - !<View> {name: warm, colorspace: video, looks: warm}\n"
    "    - !<View> {name: film, colorspace: tetrahedral}\n"
    "colorspaces:\n"
    "  - !<ColorSpace> {name: lin, aliases: [scene]}\n"
    SPACE("video", "!<ExponentWithLinearTransform> {gamma: 2.4, offset: 0.055}")
    SPACE("log", "!<AllocationTransform> {allocation: lg2, vars: [-10, 4], direction: inverse}")
    SPACE("tetrahedral", "!<FileTransform> {src: a.cube, interpolation: tetrahedral}, "
                         "!<ColorSpaceTransform> {src: video, dst: lin}")
    SPACE("trilinear", "!<FileTransform> {src: a.cube, interpolation: linear}, "
                       "!<ColorSpaceTransform> {src: video, dst: lin}")
    SPACE("long", THRICE THRICE THRICE "!<ExponentTransform> {value: 1.2}")
    SPACE("lost", "!<FileTransform> {src: nowhere.cube}");
// clang-format on

static const color_config *write_studio(void)
{
    text_buffer cube = {0};
    text_add(&cube, "LUT_3D_SIZE 5\n");
    for (int i = 0; i < 125; i++) {
        const int red = i % 5, green = i / 5 % 5, blue = i / 25;
        const double r = red / 4.0, g = green / 4.0, b = blue / 4.0;
        text_add_format(&cube, "%f %f %f\n", r * (0.8 + 0.2 * g * b), g * (0.9 + 0.1 * r), b * (0.7 + 0.3 * b));
    }
    write_text("a.cube", cube.data);
    free(cube.data);
    write_text("config.ocio", studio);
    scrim_status status;
    const color_config *config = color_config_read("config.ocio", &status);
    if (!config)
        fail_msg("%s", status.message);
    return config;
}

static void a_config_with_tables_and_looks_agrees_with_the_processor(void **state)
{
    (void)state;
    static const journey ways[] = {
        {"log", "lin", "wall", "plain", {0.1, 0.1}},    {"tetrahedral", "", "wall", "plain", {0.1, 0.1}},
        {"trilinear", "", "wall", "plain", {0.1, 0.1}}, {"long", "", "wall", "plain", {0.1, 0.1}},
        {"video", "lin", "wall", "warm", {0.1, 0.1}},   {"tetrahedral", "lin", "wall", "film", {2, 2}},
    };
    const color_config *config = write_studio();
    for (size_t i = 0; i < COUNT_OF(ways); i++)
        assert_journey(config, studio, "video", ways[i]);
    shared_release(config);
}

static void names_are_found_by_role_alias_and_in_any_case_or_else_explained(void **state)
{
    (void)state;
    const color_config *config = write_studio();
    scrim_status status;
    assert_string_equal(color_config_space(config, "", NULL), "video");
    assert_string_equal(color_config_space(config, "SCENE", NULL), "lin");
    assert_string_equal(color_config_display(config, "", NULL), "wall");
    assert_string_equal(color_config_view(config, "wall", "Warm", NULL), "warm");
    assert_null(color_config_space(config, "vidoe", &status));
    assert_contains(status.message, "did you mean \"video\"");
    assert_null(color_config_view(config, "wall", "x", &status));
    assert_contains(status.message, "\"plain\", \"warm\", \"film\"");

    const palette *show = color_palette_create(config, "video", "", NULL);
    assert_null(color_input_create(show, "lost", &status));
    assert_contains(status.message, "nowhere.cube");
    shared_release(show);
    shared_release(config);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_built_in_config_agrees_with_the_processor),
        cmocka_unit_test(an_aces_view_is_sampled_closely),
        scratch_test(a_config_with_tables_and_looks_agrees_with_the_processor),
        scratch_test(names_are_found_by_role_alias_and_in_any_case_or_else_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
