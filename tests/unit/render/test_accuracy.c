#include "reference.h"
#include "scene.h"

#include <math.h>

/* Also empties the plan. */
static void assert_within(frame_plan *plan, double codes, int which)
{
    double error = reference_error(plan);
    plan_finish(plan);
    if (error > codes)
        fail_msg("case %d is off by %.2f codes", which, error);
}

/* Takes over the reference to `texture`. */
static plan_draw *add_unscaled(frame_plan *plan, picture *texture)
{
    plan_draw *added = add_texture(plan, texture, placed(0, 0, texture->width, texture->height));
    shared_release(texture);
    return added;
}

static void blocks_decode_exactly_at_any_size(void **state)
{
    (void)state;
    uint64_t seed = 1;
    for (int i = 0; i < 36; i++) {
        frame_plan plan = {0};
        const int width = (int[]){1, 6, 35, 301}[i % 4], height = (int[]){2, 8, 37}[i / 4 % 3];
        add_pass(&plan, width, height, false);
        add_unscaled(&plan, noise_picture(&seed, PICTURE_BC1 + i / 12, width, height, false));
        assert_within(&plan, 1e-6, i);
    }
}

static void every_kind_of_yuv_is_within_a_code(void **state)
{
    (void)state;
    uint64_t seed = 2;
    for (int i = 0; i < 32 * 3 * 4; i++) {
        const picture_yuv yuv = {.shift_x = i & 1,
                                 .shift_y = i >> 1 & 1,
                                 .cosited_x = i & 4,
                                 .full_range = i & 8,
                                 .matrix = i / 32 % 3,
                                 .depth = (int[]){8, 10, 12, 16}[i / 96]};
        const int width = 1 + (int)random_below(&seed, 330), height = 1 + (int)random_below(&seed, 9);
        frame_plan plan = {0};
        add_pass(&plan, width, height, false);
        add_unscaled(&plan, noise_yuv(&seed, yuv, width, height, i & 16));
        assert_within(&plan, i & 16 ? 0.65 : 1.2, i);
    }
}

/* Such video has a kernel of its own, which works on sixteen texels at a time. */
static void usual_yuv_is_within_a_code_at_every_size(void **state)
{
    (void)state;
    uint64_t seed = 3;
    for (int i = 0; i < 2 * 35; i++) {
        const picture_yuv yuv = {.depth = 8, .shift_x = 1, .shift_y = i % 2, .cosited_x = true};
        const int width = 1 + i / 2, height = 1 + i % 9;
        frame_plan plan = {0};
        add_pass(&plan, width, height, false);
        add_unscaled(&plan, noise_yuv(&seed, yuv, width, height, true));
        assert_within(&plan, 0.65, i);
    }
}

static void every_mode_is_right_on_opaque_and_translucent_backdrops(void **state)
{
    (void)state;
    uint64_t seed = 3;
    for (int i = 0; i < BLEND_MODE_COUNT * 4; i++) {
        frame_plan plan = {0};
        add_pass(&plan, 96, 64, false);
        add_unscaled(&plan, noise_picture(&seed, PICTURE_RGBA8, 96, 64, i & 1));
        plan_draw *top = add_unscaled(&plan, noise_picture(&seed, PICTURE_RGBA8, 96, 64, i & 2));
        top->mode = i / 4;
        top->opacity = 0.6F;
        assert_within(&plan, 1.25, i);
    }
}

static void scaled_white_does_not_burn(void **state)
{
    (void)state;
    frame_plan plan = {0};
    picture *white = flat_picture(31, 23, (uint8_t[]){255, 255, 255, 255});
    add_pass(&plan, 40, 40, true);
    add_texture(&plan, white, turned(20, 20, 70, 90, 0.3));
    add_color(&plan, 0, 0, 0, 1, placed(0, 0, 40, 40))->mode = BLEND_COLOR_BURN;
    const picture *got = draw(&plan);
    picture *want = flat_picture(40, 40, white->planes[0]);
    assert_true(same_pixels(got, want));
    shared_release(got);
    shared_release(want);
    shared_release(white);
    plan_finish(&plan);
}

static void a_hundred_faint_layers_stay_within_a_code(void **state)
{
    (void)state;
    uint64_t seed = 4;
    for (int i = 0; i < 4; i++) {
        frame_plan plan = {0};
        add_pass(&plan, 16, 16, i & 1);
        for (int n = 0; n < 100; n++) {
            picture *texture = noise_picture(&seed, PICTURE_RGBA8, 16, 16, n & 1);
            add_texture(&plan, texture, i & 2 ? placed(-1, -1, 19, 18) : placed(0, 0, 16, 16))->opacity = 0.02F;
            shared_release(texture);
        }
        assert_within(&plan, 1, i);
    }
}

static void premultiplied_pictures_are_not_multiplied_again(void **state)
{
    (void)state;
    uint64_t seed = 5;
    for (int i = 0; i < 12; i++) {
        picture *texture = noise_picture(&seed, PICTURE_RGBA8, 40, 40, false);
        for (int n = 0; n < 40 * 40 * 4; n++)
            if (n % 4 < 3)
                texture->planes[0][n] = texture->planes[0][n] * texture->planes[0][n | 3] / 255;
        frame_plan plan = {0};
        const double size = (double[]){40, 53, 13}[i / 4];
        add_pass(&plan, 40, 40, i & 1)->background[1] = 0.5F;
        plan_draw *added = add_texture(&plan, texture, placed(0, 0, size, size));
        added->alpha = ALPHA_PREMULTIPLIED;
        added->mode = i & 2 ? BLEND_SCREEN : BLEND_NORMAL;
        shared_release(texture);
        assert_within(&plan, 1.5, i);
    }
}

static void random_plans_match_the_reference(void **state)
{
    (void)state;
    for (int i = 0; i < 120; i++) {
        uint64_t seed = 1000 + i;
        frame_plan plan = {0};
        add_random_pass(&plan, &seed, i % 4 ? 45 : 301, 70 - i % 40, true);
        assert_within(&plan, 2, i);
    }
}

static picture *large_picture(uint64_t *seed, picture_format format, int width, int height)
{
    if (format == PICTURE_YUV)
        return noise_yuv(seed, (picture_yuv){.depth = 10, .shift_x = 1, .shift_y = 1}, width, height, false);
    return noise_picture(seed, format, width, height, false);
}

static void the_largest_reads_of_every_format_match_the_reference(void **state)
{
    (void)state;
    uint64_t seed = 7;
    for (int i = 0; i < 2 * (PICTURE_BC3_YCOCG + 1); i++) {
        /* Rows longer than a strip, and a whole tile turned at 2:1. */
        picture *texture = large_picture(&seed, i / 2, i % 2 ? 2101 : 600, i % 2 ? 9 : 600);
        frame_plan plan = {0};
        add_pass(&plan, 256, 64, true);
        add_texture(&plan, texture, i % 2 ? placed(0, 0, 256, 4) : turned(128, 32, 300, 300, 0.245 + i * M_PI / 4));
        shared_release(texture);
        assert_within(&plan, 1.6, i);
    }
}

static void a_mix_weighs_colour_by_alpha(void **state)
{
    (void)state;
    uint64_t seed = 6;
    for (int i = 0; i < 12; i++) {
        frame_plan plan = {0};
        const float amount = (float[]){0, 0.3F, 1}[i / 4];
        for (int end = 0; end < 2; end++) {
            add_pass(&plan, 267, 35, false);
            add_unscaled(&plan, noise_picture(&seed, PICTURE_RGBA8, 267, 35, i >> end & 1));
        }
        add_mix(&plan, 0, 1, amount);
        const picture *got = draw(&plan);
        for (int n = 0; n < 267 * 35; n++) {
            const uint8_t *a = plan.textures.items[0]->planes[0] + 4 * n,
                          *b = plan.textures.items[1]->planes[0] + 4 * n;
            const double of_a = a[3] * (1.0 - amount), of_b = b[3] * (double)amount, alpha = of_a + of_b;
            assert_true(fabs(got->planes[0][4 * n + 3] - alpha) < 0.55);
            for (int c = 0; c < 3 && alpha > 0; c++)
                assert_true(fabs(got->planes[0][4 * n + c] - (a[c] * of_a + b[c] * of_b) / alpha) < 0.8);
        }
        assert_int_equal(got->opaque, i % 4 == 3);
        shared_release(got);
        plan_finish(&plan);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blocks_decode_exactly_at_any_size),
        cmocka_unit_test(every_kind_of_yuv_is_within_a_code),
        cmocka_unit_test(usual_yuv_is_within_a_code_at_every_size),
        cmocka_unit_test(every_mode_is_right_on_opaque_and_translucent_backdrops),
        cmocka_unit_test(scaled_white_does_not_burn),
        cmocka_unit_test(a_hundred_faint_layers_stay_within_a_code),
        cmocka_unit_test(premultiplied_pictures_are_not_multiplied_again),
        cmocka_unit_test(random_plans_match_the_reference),
        cmocka_unit_test(the_largest_reads_of_every_format_match_the_reference),
        cmocka_unit_test(a_mix_weighs_colour_by_alpha),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
