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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_copy_keeps_its_exact_pixels_however_faint_and_however_turned),
        cmocka_unit_test(blocks_decode_to_the_same_bytes),
        cmocka_unit_test(every_kind_of_yuv_decodes_alike),
        cmocka_unit_test(every_mode_blends_alike_onto_opaque_and_clear),
        cmocka_unit_test(random_plans_are_alike_at_every_pixel),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
