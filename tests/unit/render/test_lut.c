/* PASS_LUT on both back ends, against lut_apply(), which the tests of `media` hold to OpenColorIO. */
#include "scene.h"

#include <math.h>

#include "allocations.h"
#include "plan/lut.h"
#include "reference.h"

/* Smooth enough that the rounding of a texel is not magnified, and different in every entry and channel. */
static void fill_curves(lut_step *step, uint64_t *seed)
{
    const double turn = random_between(seed, 0, 6);
    for (size_t i = 0; i < lut_step_floats(step); i++) {
        const int entry = (int)i % step->size, channel = (int)i / step->size;
        const double x = step->octaves ? lut_octave_value(entry) : entry / (step->size - 1.0);
        step->table[i] = (float)(0.5 + 0.55 * sin(2 * x + turn + channel));
    }
}

static void fill_cube(lut_step *step, uint64_t *seed)
{
    const int size = step->size;
    for (int i = 0; i < size * size * size; i++) {
        const int place[3] = {i / size % size, i / size / size, i % size};
        for (int c = 0; c < 3; c++)
            step->table[4 * i + c] = (float)((place[c] + random_between(seed, -0.4, 0.4)) / (size - 1));
    }
}

static const lut *random_lut(uint64_t *seed, lut_step_kind first)
{
    static const float low[3] = {-0.1f, 0, 0.1f}, high[3] = {1, 1.2f, 0.9f};
    lut *made = lut_create();
    for (lut_step_kind kind = first; made->count < 2; kind = random_below(seed, LUT_CUBE + 1)) {
        double matrix[3][4];
        for (int i = 0; i < 12; i++)
            matrix[i / 4][i % 4] = (i / 4 == i % 4) + random_between(seed, -0.2, 0.2);
        if (kind == LUT_MATRIX)
            lut_add_matrix(made, matrix);
        else if (kind == LUT_CUBE)
            fill_cube(lut_add_even(made, kind, 2 + (int)random_below(seed, 16), low, high), seed);
        else if (kind == LUT_CURVES && random_below(seed, 2))
            fill_curves(lut_add_even(made, kind, 2 + (int)random_below(seed, 2000), low, high), seed);
        else
            fill_curves(lut_add_octaves(made, kind), seed);
        if (kind == LUT_LUMA_GAIN)
            memcpy(made->steps[made->count - 1].matrix, (float[]){0.2f, 0.7f, 0.1f}, sizeof(float[3]));
    }
    return made;
}

/* Takes over the picture and the luts. */
static void add_lut_pass(frame_plan *plan, picture *in, const int size[2], lut_details details, const lut *const *luts)
{
    ARRAY_PUSH(plan->textures, in);
    plan_add_pass(plan, PASS_LUT, 1, size);
    plan_add_input(plan, SOURCE_TEXTURE, 0);
    plan_add_details(plan, &details, sizeof details);
    for (; *luts; luts++) {
        plan_add_block(plan, *luts);
        shared_release(*luts);
    }
}

static void add_random_lut_pass(frame_plan *plan, uint64_t seed, int largest)
{
    const lut_step_kind first = seed % (LUT_CUBE + 1);
    picture *in = random_picture(&seed, largest);
    const lut *luts[3] = {random_lut(&seed, first)};
    luts[1] = random_below(&seed, 4) ? NULL : random_lut(&seed, LUT_CUBE);
    const lut_details details = {random_below(&seed, 3) ? 1 : 0.3f,
                                 random_below(&seed, 2) ? ALPHA_STRAIGHT : ALPHA_IGNORE};
    add_lut_pass(plan, in, (int[]){in->width, in->height}, details, luts);
}

static double worst_error(const frame_plan *plan, const picture *got)
{
    const lut_details *details = (const lut_details *)plan->details.items;
    const picture *in = plan->textures.items[0];
    double worst = 0;
    for (int i = 0; i < got->width * got->height; i++) {
        const int x = i % got->width, y = i / got->width;
        rgba given =
            reference_texel(in, (int)((x + 0.5) * in->width / got->width), (int)((y + 0.5) * in->height / got->height));
        const double alpha = details->alpha == ALPHA_IGNORE ? 1 : given.c[3];
        for (int c = 0; c < 3 && details->alpha == ALPHA_PREMULTIPLIED; c++)
            given.c[c] /= alpha;
        float rgb[3] = {given.c[0], given.c[1], given.c[2]};
        ARRAY_EACH (block, plan->blocks)
            lut_apply(*block, rgb);
        const uint8_t *codes = pixel_at(got, x, y);
        worst = fmax(worst, fabs(codes[3] - 255 * alpha));
        for (int c = 0; c < 3; c++) {
            const double wanted = given.c[c] + details->amount * (rgb[c] - given.c[c]);
            worst = fmax(worst, alpha * fabs(codes[c] - 255 * CLAMP(wanted, 0, 1)));
        }
    }
    return worst;
}

static void check(renderer *drawing, const frame_plan *plan, double codes, int which)
{
    renderer_draw(drawing, plan);
    const double worst = worst_error(plan, renderer_result(drawing, 0));
    if (worst > codes)
        fail_msg("%s: plan %d is off by %.2f codes", renderer_name(drawing), which, worst);
}

static void every_step_on_every_format_is_only_rounded_and_the_same_on_any_processor(void **state)
{
    (void)state;
    renderer *drawing = renderer_create(&(renderer_desc){.threads = 3});
    frame_plan plan = {0};
    for (int i = 0; i < 100; i++) {
        add_random_lut_pass(&plan, i, i % 20 ? 40 : 300);
        check(drawing, &plan, 0.6, i);
        const picture *portable = draw_with(&plan, (renderer_desc){.threads = 1, .portable = true});
        assert_true(same_pixels(portable, renderer_result(drawing, 0)));
        shared_release(portable);
        plan_clear(&plan);
    }
    plan_finish(&plan);
    renderer_destroy(drawing);
}

static void gl_takes_the_same_steps(void **state)
{
    (void)state;
    renderer *drawing = gl_renderer();
    frame_plan plan = {0};
    for (int i = 0; i < 15; i++) {
        add_random_lut_pass(&plan, i, 40);
        check(drawing, &plan, 2, i);
        plan_clear(&plan);
    }
    check_gl_silent();
    plan_finish(&plan);
    renderer_destroy(drawing);
}

static void premultiplied_missing_and_resized_inputs_are_handled_alike(void **state)
{
    (void)state;
    renderer *both[] = {renderer_create(&(renderer_desc){0}), gl_renderer()};
    frame_plan plan = {0};
    for (int i = 0; i < 2; i++) {
        uint64_t seed = 1;
        add_lut_pass(&plan, flat_picture(9, 5, (uint8_t[]){20, 100, 60, 128}), (int[]){9, 5},
                     (lut_details){1, ALPHA_PREMULTIPLIED}, (const lut *[]){random_lut(&seed, LUT_CUBE), NULL});
        check(both[i], &plan, 0.6, 0);
        plan_clear(&plan);
        add_lut_pass(&plan, noise_picture(&seed, PICTURE_RGBA8, 7, 9, true), (int[]){21, 3}, (lut_details){1},
                     (const lut *[]){random_lut(&seed, LUT_CUBE), NULL});
        check(both[i], &plan, 0.7, 1);
        plan_clear(&plan);
        add_lut_pass(&plan, NULL, (int[]){21, 3}, (lut_details){1}, (const lut *[]){lut_create(), NULL});
        renderer_draw(both[i], &plan);
        assert_int_equal(pixel_at(renderer_result(both[i], 0), 20, 2)[3], 0);
        plan_clear(&plan);
        renderer_destroy(both[i]);
    }
    check_gl_silent();
    plan_finish(&plan);
}

static void a_steady_frame_allocates_nothing(void **state)
{
    (void)state;
    renderer *drawing = renderer_create(&(renderer_desc){0});
    frame_plan plan = {0};
    add_random_lut_pass(&plan, LUT_CUBE, 64);
    long before = 0;
    for (int i = 0; i < 8; i++) {
        before = i == 4 ? allocation_count() : before;
        ((lut_details *)plan.details.items)->amount = (float)i / 8;
        renderer_draw(drawing, &plan);
    }
    assert_int_equal(allocation_count(), before);
    plan_finish(&plan);
    renderer_destroy(drawing);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_step_on_every_format_is_only_rounded_and_the_same_on_any_processor),
        cmocka_unit_test(gl_takes_the_same_steps),
        cmocka_unit_test(premultiplied_missing_and_resized_inputs_are_handled_alike),
        cmocka_unit_test(a_steady_frame_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
