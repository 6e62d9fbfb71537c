/* The passes of plan/filters.h give one result however they are drawn. tests/e2e/test_effects.py has the formulas. */
#include "scene.h"

#include <math.h>

#include "allocations.h"
#include "plan/filters.h"

enum { KINDS = 13 }; /* each kind of step, and then each kind of every other pass */

static void add_noise(frame_plan *plan, uint64_t *seed, const int size[2], bool opaque)
{
    picture *noise = noise_picture(seed, PICTURE_RGBA8, size[0], size[1], opaque);
    add_pass(plan, size[0], size[1], false);
    add_texture(plan, noise, placed(0, 0, size[0], size[1]));
    shared_release(noise);
}

static recolor_step random_step(uint64_t *seed, recolor_kind kind)
{
    recolor_step step = {kind};
    const double most = kind == RECOLOR_FRAME || kind == RECOLOR_OVAL ? 0.05 : 1;
    for (int i = 0; i < 12; i++)
        step.rows[i / 4][i % 4] = (float)(i < 8 ? random_between(seed, -most / 2, most) : random_between(seed, 0, 1));
    if (kind == RECOLOR_POWER)
        step.rows[0][0] = (float)random_between(seed, 0.1, 4);
    if (kind == RECOLOR_FRAME || kind == RECOLOR_OVAL)
        step.rows[1][0] = step.rows[0][1] = step.rows[0][3] = step.rows[1][3] = 0.5F;
    if (kind == RECOLOR_MASK)
        step.rows[1][0] = step.rows[1][1] = 0.5F;
    return step;
}

/* Two pictures of noise, and a pass that reads them. */
static void add_filter(frame_plan *plan, uint64_t *seed, int kind, const int size[2], bool opaque)
{
    add_noise(plan, seed, size, opaque);
    add_noise(plan, seed, size, true);
    static const pass_kind others[] = {PASS_SMOOTH, PASS_SMOOTH, PASS_EDGES, PASS_REMAP, PASS_REMAP};
    const int other = kind - RECOLOR_SHARPEN - 1;
    plan_add_pass(plan, other < 0 ? PASS_RECOLOR : others[other], 99, size);
    plan_add_input(plan, SOURCE_PASS, 0);
    plan_add_input(plan, SOURCE_PASS, 1);
    const float length = (float)exp(random_between(seed, 0, 5)), share = (float)random_between(seed, 0, 1);
    if (other < 0) {
        const recolor_step step = random_step(seed, (recolor_kind)kind);
        plan_add_details(plan, &step, sizeof step);
    } else if (other < 2) {
        plan_add_details(plan, &(smoothing){other, other ? floorf(length) + 1 : length / 3}, sizeof(smoothing));
    } else if (other == 2) {
        plan_add_details(plan, &(edging){share, 1.5F}, sizeof(edging));
    } else {
        plan_add_details(plan, &(remapping){other - 3, {3 * share, -2}, length / 500}, sizeof(remapping));
    }
}

static void random_filter(frame_plan *plan, uint64_t *seed, int round)
{
    const int largest = round / KINDS % 3 ? 150 : 9;
    const int size[2] = {1 + (int)random_below(seed, largest), 1 + (int)random_below(seed, largest / 2)};
    plan_clear(plan);
    add_filter(plan, seed, round % KINDS, size, round / KINDS % 2);
}

static void the_bytes_are_the_same_with_any_instructions_and_threads(void **state)
{
    (void)state;
    frame_plan plan = {0};
    uint64_t seed = 1;
    for (int round = 0; round < 12 * KINDS; round++) {
        random_filter(&plan, &seed, round);
        const picture *plain = draw_with(&plan, (renderer_desc){.threads = 1, .portable = true});
        const picture *quick = draw_with(&plan, (renderer_desc){.threads = 3});
        if (!same_pixels(plain, quick))
            fail_msg("round %d differs", round);
        for (int i = 0; quick->opaque && i < quick->width * quick->height; i++)
            assert_int_equal(quick->planes[0][4 * i + 3], 255);
        shared_release(plain);
        shared_release(quick);
    }
    plan_finish(&plan);
}

static void both_back_ends_draw_the_same(void **state)
{
    (void)state;
    renderer *on_gl = gl_renderer();
    frame_plan plan = {0};
    uint64_t seed = 2;
    for (int round = 0; round < 12 * KINDS; round++) {
        random_filter(&plan, &seed, round);
        const picture *wanted = draw(&plan);
        renderer_draw(on_gl, &plan);
        check_gl_silent();
        const double worst = worst_difference(renderer_result(on_gl, 2), wanted);
        if (worst > 3)
            fail_msg("kind %d differs by %.2f codes in round %d", round % KINDS, worst, round);
        shared_release(wanted);
    }
    plan_finish(&plan);
    renderer_destroy(on_gl);
}

static void smoothing_leaves_a_flat_colour_as_it_is(void **state)
{
    (void)state;
    static const uint8_t colors[][4] = {{255, 255, 255, 255}, {1, 128, 254, 255}, {255, 40, 0, 100}};
    static const smoothing ways[] = {{SMOOTH_GAUSSIAN, 1.9F}, {SMOOTH_GAUSSIAN, 2}, {SMOOTH_GAUSSIAN, 77.7F},
                                     {SMOOTH_GAUSSIAN, 1000}, {SMOOTH_CELLS, 3},    {SMOOTH_CELLS, 500}};
    for (size_t i = 0; i < COUNT_OF(colors) * COUNT_OF(ways); i++) {
        frame_plan plan = {0};
        picture *flat = flat_picture(21, 600, colors[i % COUNT_OF(colors)]);
        add_pass(&plan, 21, 600, false);
        add_texture(&plan, flat, placed(0, 0, 21, 600));
        plan_add_pass(&plan, PASS_SMOOTH, 1, (int[]){21, 600});
        plan_add_input(&plan, SOURCE_PASS, 0);
        plan_add_details(&plan, &ways[i / COUNT_OF(colors)], sizeof *ways);
        const picture *result = draw(&plan);
        assert_memory_equal(result->planes[0], flat->planes[0], picture_packed_size(PICTURE_RGBA8, 21, 600));
        shared_release(result);
        shared_release(flat);
        plan_finish(&plan);
    }
}

static void a_wider_blur_takes_no_more_taps(void **state)
{
    (void)state;
    for (int tenths = 2; tenths <= 10000; tenths++) {
        smoothing_stage stages[2];
        const int count =
            smoothing_stages(&(smoothing){SMOOTH_GAUSSIAN, (float)tenths / 10}, (int[]){1920, 1080}, stages);
        double taps = 0;
        for (int i = 0; i < count; i++)
            taps += (double)stages[i].taps / stages[i].stride;
        assert_true(taps <= 15);
    }
}

static void a_linear_plan_keeps_what_is_lighter_than_white(void **state)
{
    (void)state;
    frame_plan plan = {0};
    for (int linear = 0; linear < 2; linear++) {
        plan_clear(&plan);
        plan.linear = linear;
        add_pass(&plan, 4, 4, true);
        add_color(&plan, 0.5F, 0.5F, 0.5F, 1, placed(0, 0, 4, 4));
        for (uint32_t i = 0; i < 2; i++) {
            const float gain = i ? 0.125F : 8;
            plan_add_pass(&plan, PASS_RECOLOR, 1 + i, (int[]){4, 4});
            plan_add_input(&plan, SOURCE_PASS, i);
            plan_add_details(&plan, &(recolor_step){RECOLOR_MATRIX, {{gain}, {gain}, {gain}}}, sizeof(recolor_step));
        }
        const picture *result = draw_on_gl(&plan);
        assert_in_range(result->planes[0][0], linear ? 127 : 31, linear ? 128 : 32);
        shared_release(result);
    }
    plan_finish(&plan);
}

static void a_steady_frame_allocates_nothing(void **state)
{
    (void)state;
    for (int kind = RECOLOR_SHARPEN; kind < KINDS; kind++) {
        renderer *drawing = renderer_create(&(renderer_desc){.threads = 2});
        frame_plan plan = {0};
        add_filter(&plan, &(uint64_t){3}, kind, (int[]){40, 40}, false);
        long before = 0;
        for (int frame = 0; frame < 6; frame++) {
            before = frame == 3 ? allocation_count() : before;
            plan.draws.items[0].opacity -= 0.1F;
            renderer_draw(drawing, &plan);
        }
        assert_int_equal(allocation_count(), before);
        plan_finish(&plan);
        renderer_destroy(drawing);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_bytes_are_the_same_with_any_instructions_and_threads),
        cmocka_unit_test(both_back_ends_draw_the_same),
        cmocka_unit_test(smoothing_leaves_a_flat_colour_as_it_is),
        cmocka_unit_test(a_wider_blur_takes_no_more_taps),
        cmocka_unit_test(a_linear_plan_keeps_what_is_lighter_than_white),
        cmocka_unit_test(a_steady_frame_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
