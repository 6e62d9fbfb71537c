/* The `gl` back end draws what `cpu` does. */
#include "scene.h"

#include <math.h>

typedef struct fixture {
    renderer *drawing;
    frame_plan plan;
} fixture;

static int set_up(void **state)
{
    fixture *made = NEW(fixture);
    made->drawing = gl_renderer();
    *state = made;
    return 0;
}

static int tear_down(void **state)
{
    fixture *self = *state;
    renderer_destroy(self->drawing);
    plan_finish(&self->plan);
    free(self);
    return 0;
}

static const picture *drawn(fixture *self)
{
    renderer_draw(self->drawing, &self->plan);
    check_gl_silent();
    return renderer_result(self->drawing, self->plan.passes.count - 1);
}

/* Draws the plan on both back ends, empties it, and fails if they differ by more than `codes`. */
static void check_plan(fixture *self, double codes, const char *what, int which)
{
    const picture *wanted = draw(&self->plan);
    const double worst = worst_difference(drawn(self), wanted);
    shared_release(wanted);
    plan_clear(&self->plan);
    if (worst > codes)
        fail_msg("%s %d differs by %.2f codes", what, which, worst);
}

static plan_draw *add_own(frame_plan *plan, picture *texture, affine to_source)
{
    plan_draw *added = add_texture(plan, texture, to_source);
    shared_release(texture);
    return added;
}

static void a_copy_keeps_its_exact_pixels_however_faint_and_however_turned(void **state)
{
    fixture *self = *state;
    uint64_t seed = 1;
    for (int turns = 0; turns < 8; turns++) {
        picture *noise = noise_picture(&seed, PICTURE_RGBA8, 60, 60, false);
        add_pass(&self->plan, 64, 64, false);
        add_own(&self->plan, noise, turned(31, 33, turns < 4 ? 60 : -60, 60, turns * M_PI / 2));
        const picture *wanted = draw(&self->plan);
        assert_true(same_pixels(drawn(self), wanted));
        shared_release(wanted);
        plan_clear(&self->plan);
    }
}

static void blocks_decode_to_the_same_bytes(void **state)
{
    fixture *self = *state;
    uint64_t seed = 2;
    for (picture_format format = PICTURE_BC1; format <= PICTURE_BC3_YCOCG; format++) {
        add_pass(&self->plan, 253, 126, false);
        add_own(&self->plan, noise_picture(&seed, format, 253, 126, false), placed(0, 0, 253, 126));
        check_plan(self, 0, "format", format);
    }
}

static void every_kind_of_yuv_decodes_alike(void **state)
{
    fixture *self = *state;
    uint64_t seed = 3;
    for (int kind = 0; kind < 32 * 3 * 4; kind++) {
        const picture_yuv yuv = {
            (int[]){8, 10, 12, 16}[kind / 96], kind & 1, kind >> 1 & 1, kind & 4, kind & 8, kind / 32 % 3};
        add_pass(&self->plan, 37, 11, false);
        add_own(&self->plan, noise_yuv(&seed, yuv, 37, 11, kind & 16), placed(0, 0, 37, 11));
        check_plan(self, 2, "kind", kind);
    }
}

static void every_mode_blends_alike_onto_opaque_and_clear(void **state)
{
    fixture *self = *state;
    uint64_t seed = 4;
    for (int i = 0; i < 2 * BLEND_MODE_COUNT; i++) {
        add_pass(&self->plan, 64, 64, false);
        add_own(&self->plan, noise_picture(&seed, PICTURE_RGBA8, 64, 64, i % 2), placed(0, 0, 64, 64));
        plan_draw *over =
            add_own(&self->plan, noise_picture(&seed, PICTURE_RGBA8, 64, 64, false), placed(0, 0, 64, 64));
        over->mode = i / 2;
        over->opacity = 0.9F;
        check_plan(self, 2, "mode", i / 2);
    }
}

static void random_plans_are_alike_at_every_pixel(void **state)
{
    fixture *self = *state;
    for (int round = 0; round < 20; round++) {
        uint64_t seed = 100 + round;
        for (int pass = 0; pass < 2; pass++)
            add_random_pass(&self->plan, &seed, 70, 50, true);
        if (round % 2)
            add_mix(&self->plan, 0, 1, 0.3F);
        check_plan(self, 4, "round", round);
    }
}

static void a_pass_is_read_by_each_alpha_mode_as_its_straight_colours_would_be(void **state)
{
    fixture *self = *state;
    uint64_t seed = 5;
    for (int i = 0; i < 6; i++) {
        add_pass(&self->plan, 40, 40, false);
        add_own(&self->plan, noise_picture(&seed, PICTURE_RGBA8, 40, 40, false), placed(0, 0, 40, 40));
        add_pass(&self->plan, 50, 50, true)->background[0] = 0.5F;
        add_result(&self->plan, 0, placed(2, 2, i % 2 ? 47 : 40, 40))->alpha = i / 2;
        add_color(&self->plan, 0, 0, 0, 0.5F, placed(0, 0, 50, 25));
        check_plan(self, 2, "alpha mode", i / 2);
    }
}

static void crops_scissors_and_far_flung_maps_are_alike(void **state)
{
    fixture *self = *state;
    uint64_t seed = 6;
    const affine maps[] = {placed(3.25, 2.5, 20.5, 30.1), placed(10, 10, 0.3, 0.2),
                           turned(20, 20, 1e7, 9, 0.4),   turned(1e8, 20, 2e8 - 30, 1e9, 0),
                           turned(20, 20, 0.05, 70, 2),   placed(0, 0, 1e-9, 1e-9),
                           placed(NAN, 0, 9, 9),          {0},
                           placed(39.5, 39.5, 5, 5),      turned(20, 20, 35, 35, M_PI / 4)};
    for (size_t i = 0; i < 2 * COUNT_OF(maps); i++) {
        add_pass(&self->plan, 40, 40, true);
        plan_draw *added = add_own(&self->plan, noise_picture(&seed, PICTURE_RGBA8, 30, 30, true), maps[i / 2]);
        if (i % 2) {
            memcpy(added->scissor, (int[]){5, 8, 25, 60}, sizeof added->scissor);
            memcpy(added->crop, (double[]){0.1, -1, 0.83, 0.9}, sizeof added->crop);
        }
        check_plan(self, 3, "map", (int)i);
    }
}

static void the_widest_picture_goes_up_in_bands_and_shrinks_to_a_few_pixels(void **state)
{
    fixture *self = *state;
    uint64_t seed = 7;
    picture *wide = noise_picture(&seed, PICTURE_RGBA8, PICTURE_MAX_SIDE, 70, true);
    add_pass(&self->plan, 40, 80, true);
    add_texture(&self->plan, wide, placed(40 - PICTURE_MAX_SIDE, 0, PICTURE_MAX_SIDE, 70));
    add_own(&self->plan, wide, placed(0, 70, 3, 70));
    check_plan(self, 1, "picture", 0);
}

static void many_faint_layers_add_up(void **state)
{
    fixture *self = *state;
    add_pass(&self->plan, 8, 8, true);
    for (int i = 0; i < 100; i++)
        add_color(&self->plan, 1, 0.5F, 0.2F, 0.02F, placed(0, 0, 8, 8));
    check_plan(self, 2, "stack", 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_copy_keeps_its_exact_pixels_however_faint_and_however_turned),
        cmocka_unit_test(blocks_decode_to_the_same_bytes),
        cmocka_unit_test(every_kind_of_yuv_decodes_alike),
        cmocka_unit_test(every_mode_blends_alike_onto_opaque_and_clear),
        cmocka_unit_test(random_plans_are_alike_at_every_pixel),
        cmocka_unit_test(a_pass_is_read_by_each_alpha_mode_as_its_straight_colours_would_be),
        cmocka_unit_test(crops_scissors_and_far_flung_maps_are_alike),
        cmocka_unit_test(the_widest_picture_goes_up_in_bands_and_shrinks_to_a_few_pixels),
        cmocka_unit_test(many_faint_layers_add_up),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
