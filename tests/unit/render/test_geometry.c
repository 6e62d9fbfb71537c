#include "scene.h"

#include <math.h>

static const uint8_t white[4] = {255, 255, 255, 255}, black[4] = {0, 0, 0, 255};

/* One texture on a transparent pass. */
static const picture *draw_alone(const picture *texture, int width, int height, affine to_source)
{
    frame_plan plan = {0};
    add_pass(&plan, width, height, false);
    add_texture(&plan, texture, to_source);
    const picture *got = draw(&plan);
    plan_finish(&plan);
    return got;
}

/* In whole pixels. */
static double channel_sum(const picture *pixels, int channel)
{
    double sum = 0;
    for (int i = 0; i < pixels->width * pixels->height; i++)
        sum += pixels->planes[0][4 * i + channel] / 255.0;
    return sum;
}

static void turns_and_mirrors_keep_exact_pixels_at_any_alpha(void **state)
{
    (void)state;
    uint64_t seed = 1;
    for (int i = 0; i < 32; i++) {
        picture *texture = noise_picture(&seed, PICTURE_RGBA8, 290, 72, i & 16);
        /* The errors are those of a map that was once floats. */
        affine map = turned(151.0002, 150, i & 4 ? -290.0001 : 290, i & 8 ? -72 : 72, (float)(i % 4 * M_PI_2));
        const picture *got = draw_alone(texture, 303, 301, map);
        for (int n = 0; n < 303 * 301; n++) {
            const int column = n % 303, row = n / 303;
            int x = (int)floor(290 * (map.xx * (column + 0.5) + map.xy * (row + 0.5) + map.x0));
            int y = (int)floor(72 * (map.yx * (column + 0.5) + map.yy * (row + 0.5) + map.y0));
            if (x >= 0 && x < 290 && y >= 0 && y < 72 && pixel_at(texture, x, y)[3])
                assert_memory_equal(pixel_at(got, column, row), pixel_at(texture, x, y), 4);
            else
                assert_int_equal(pixel_at(got, column, row)[3], 0);
        }
        shared_release(got);
        shared_release(texture);
    }
}

static void an_outline_covers_its_own_area(void **state)
{
    (void)state;
    picture *texture = flat_picture(20, 20, white);
    for (int i = 0; i < 24; i++) {
        const double height = (double[]){50.5, 0.7, 0.1}[i / 8];
        const picture *got = draw_alone(texture, 300, 130, turned(250.3, 64.1, 70.25, height, i % 8 * 0.4));
        assert_no_further(channel_sum(got, 3), 70.25 * height, 0.3);
        shared_release(got);
    }
    shared_release(texture);
}

static void neighbours_that_almost_meet_leave_no_seam(void **state)
{
    (void)state;
    frame_plan plan = {0};
    add_pass(&plan, 30, 4, true);
    add_color(&plan, 1, 1, 1, 1, placed(0.0019, 0.0019, 12.9962, 3.9962));
    add_color(&plan, 1, 1, 1, 1, placed(13.0019, 0, 17, 4));
    const picture *got = draw(&plan);
    assert_no_further(channel_sum(got, 0), 30 * 4, 0);
    shared_release(got);
    plan_finish(&plan);
}

static void a_thin_line_keeps_its_light_wherever_it_falls(void **state)
{
    (void)state;
    picture *texture = flat_picture(240, 1, black);
    memcpy(pixel_at(texture, 121, 0), white, 4);
    for (int i = 0; i < 60; i++) {
        const double rate = (double[]){2.25, 2.7, 4, 5.5, 8, 13}[i % 6];
        const picture *got = draw_alone(texture, 120, 1, placed(i * 0.037, 0, 240 / rate, 1));
        assert_no_further(255 * channel_sum(got, 0), 255 / rate, 1.5);
        shared_release(got);
    }
    shared_release(texture);
}

static void shrinking_one_axis_leaves_the_other_sharp(void **state)
{
    (void)state;
    picture *texture = flat_picture(256, 16, black);
    for (int y = 0; y < 16; y += 2)
        for (int x = 0; x < 256; x += 8)
            memcpy(pixel_at(texture, x, y), white, 4);
    const picture *got = draw_alone(texture, 32, 16, placed(0, 0, 32, 16));
    for (int y = 0; y < 16; y++)
        for (int x = 1; x < 31; x++)
            assert_int_equal(pixel_at(got, x, y)[0], y % 2 ? 0 : 32);
    shared_release(got);
    shared_release(texture);
}

static void an_animated_scale_never_pops(void **state)
{
    (void)state;
    uint64_t seed = 2;
    picture *texture = noise_picture(&seed, PICTURE_RGBA8, 48, 48, true);
    const picture *before = NULL;
    renderer *drawing = renderer_create(&(renderer_desc){.threads = 1});
    frame_plan plan = {0};
    add_pass(&plan, 5, 5, true);
    plan_draw *shown = add_texture(&plan, texture, (affine){0});
    /* No texel moves by more than 1/60 of its width in a step. */
    for (int step = 0; step < 4700; step++) {
        const double size = 48 / (1.9 * pow(1.00034, step));
        shown->to_source = placed(5 - size, 5 - size, size, size);
        renderer_draw(drawing, &plan);
        const picture *after = shared_retain(renderer_result(drawing, 0));
        for (int i = 0; before && i < 5 * 5 * 4; i++)
            assert_in_range(abs(after->planes[0][i] - before->planes[0][i]), 0, 8);
        shared_release(before);
        before = after;
    }
    plan_finish(&plan);
    renderer_destroy(drawing);
    shared_release(before);
    shared_release(texture);
}

static void a_huge_zoom_shows_one_place(void **state)
{
    (void)state;
    uint64_t seed = 3;
    picture *texture = noise_picture(&seed, PICTURE_RGBA8, 33, 33, true);
    picture *want = flat_picture(300, 70, pixel_at(texture, 16, 16));
    for (int i = 0; i < 8; i++) {
        const double size = (double[]){1e8, 1e15, 1e100, 1e300}[i / 2];
        const picture *got = draw_alone(texture, 300, 70, turned(150, 35, size, size, i % 2));
        assert_true(same_pixels(got, want));
        shared_release(got);
    }
    shared_release(want);
    shared_release(texture);
}

static void the_widest_picture_shrinks_to_one_pixel(void **state)
{
    (void)state;
    const uint8_t color[4] = {255, 77, 1, 255};
    for (int tall = 0; tall < 2; tall++) {
        picture *texture = flat_picture(tall ? 3 : PICTURE_MAX_SIDE, tall ? PICTURE_MAX_SIDE : 3, color);
        const picture *got = draw_alone(texture, 1, 1, placed(0, 0, 1, 1));
        assert_memory_equal(got->planes[0], color, 4);
        shared_release(got);
        shared_release(texture);
    }
}

static double extreme_number(uint64_t *seed)
{
    static const double sizes[] = {0, 0,  1e-320, 1e-300, 1e-12, 1e-4,  0.003,    0.01, 0.5,
                                   1, 30, 1e5,    1e12,   1e18,  1e308, INFINITY, NAN};
    double size =
        random_below(seed, 2) ? sizes[random_below(seed, COUNT_OF(sizes))] : exp2(random_between(seed, -12, 2));
    return random_below(seed, 2) ? size : -size;
}

static void no_map_disturbs_a_flat_colour(void **state)
{
    (void)state;
    uint64_t seed = 4;
    const uint8_t color[4] = {51, 102, 204, 255};
    picture *texture = flat_picture(61, 47, color), *want = flat_picture(270, 70, color);
    renderer *drawing = renderer_create(&(renderer_desc){.threads = 1});
    frame_plan plan = {0};
    for (int i = 0; i < 2000; i++) {
        double n[6];
        for (int k = 0; k < 6; k++)
            n[k] = extreme_number(&seed);
        /* Half of them are made to pass through the middle. */
        if (i % 2) {
            n[2] = 0.5 - n[0] * 135 - n[1] * 35.5;
            n[5] = 0.5 - n[3] * 135 - n[4] * 35.5;
        }
        plan_clear(&plan);
        memcpy(add_pass(&plan, 270, 70, true)->background, (float[]){0.2F, 0.4F, 0.8F}, 3 * sizeof(float));
        add_texture(&plan, texture, (affine){n[0], n[1], n[2], n[3], n[4], n[5]});
        renderer_draw(drawing, &plan);
        if (!same_pixels(renderer_result(drawing, 0), want))
            fail_msg("map %d: %g %g %g, %g %g %g", i, n[0], n[1], n[2], n[3], n[4], n[5]);
    }
    plan_finish(&plan);
    renderer_destroy(drawing);
    shared_release(want);
    shared_release(texture);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(turns_and_mirrors_keep_exact_pixels_at_any_alpha),
        cmocka_unit_test(an_outline_covers_its_own_area),
        cmocka_unit_test(neighbours_that_almost_meet_leave_no_seam),
        cmocka_unit_test(a_thin_line_keeps_its_light_wherever_it_falls),
        cmocka_unit_test(shrinking_one_axis_leaves_the_other_sharp),
        cmocka_unit_test(an_animated_scale_never_pops),
        cmocka_unit_test(a_huge_zoom_shows_one_place),
        cmocka_unit_test(the_widest_picture_shrinks_to_one_pixel),
        cmocka_unit_test(no_map_disturbs_a_flat_colour),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
