#include "allocations.h"
#include "scene.h"

typedef struct fixture {
    renderer *drawing;
    frame_plan plan;
    picture *noise[2];
} fixture;

static int set_up(void **state)
{
    uint64_t seed = 1;
    fixture *made = NEW(fixture);
    made->drawing = renderer_create(&(renderer_desc){.threads = 2});
    for (int i = 0; i < 2; i++)
        made->noise[i] = noise_picture(&seed, PICTURE_RGBA8, 320, 200, true);
    *state = made;
    return 0;
}

static int tear_down(void **state)
{
    fixture *self = *state;
    renderer_destroy(self->drawing);
    plan_finish(&self->plan);
    for (int i = 0; i < 2; i++)
        shared_release(self->noise[i]);
    free(self);
    return 0;
}

/* A reference to the result of the last pass. */
static const picture *draw_again(fixture *self)
{
    renderer_draw(self->drawing, &self->plan);
    return shared_retain(renderer_result(self->drawing, self->plan.passes.count - 1));
}

static void an_unchanged_pass_gives_the_same_picture_wherever_it_stands(void **state)
{
    fixture *self = *state;
    const picture *results[2];
    for (int frame = 0; frame < 2; frame++) {
        plan_clear(&self->plan);
        if (frame) {
            add_pass(&self->plan, 8, 8, true);
            add_texture(&self->plan, self->noise[1], placed(0, 0, 8, 8));
        }
        add_pass(&self->plan, 64, 64, true)->key = 70;
        add_texture(&self->plan, self->noise[0], placed(0, 0, 64, 64));
        add_pass(&self->plan, 32, 32, true)->key = 71;
        add_result(&self->plan, frame, placed(0, 0, 32, 32));
        results[frame] = draw_again(self);
    }
    assert_ptr_equal(results[0], results[1]);
    shared_release(results[0]);
    shared_release(results[1]);
}

/* Makes change number `which`, or returns false if there is none. */
static bool change(fixture *self, int which)
{
    plan_pass *passes = self->plan.passes.items;
    plan_draw *draws = self->plan.draws.items;
    affine *map = &draws[0].to_source;
    double *doubles[] = {&map->xx, &map->xy, &map->x0,          &map->yx,
                         &map->yy, &map->y0, &draws[0].crop[0], &draws[1].crop[3]};
    float *floats[] = {&draws[0].opacity, &draws[1].color[2], &passes[1].background[0],
                       (float *)self->plan.details.items};
    if (which < 8)
        *doubles[which] += which < 6 ? 0.03 : which == 6 ? 0.2 : -0.2;
    else if (which < 12)
        *floats[which - 8] -= 0.25F;
    else if (which == 12)
        draws[1].mode = BLEND_DIFFERENCE;
    else if (which == 13)
        draws[0].index = 1;
    else if (which == 14)
        passes[0].draw_count--;
    return which < 15;
}

static void any_change_reaches_the_passes_that_follow_and_spares_retained_results(void **state)
{
    fixture *self = *state;
    add_pass(&self->plan, 40, 30, true);
    add_texture(&self->plan, self->noise[0], placed(0, 0, 80, 60));
    add_color(&self->plan, 1, 1, 1, 0.5F, placed(2, 2, 20, 20));
    ARRAY_PUSH(self->plan.textures, shared_retain(self->noise[1]));
    add_pass(&self->plan, 40, 30, true)->background[0] = 1;
    add_mix(&self->plan, 0, 1, 0.5F);

    const picture *before = draw_again(self);
    for (int which = 0; change(self, which); which++) {
        const picture *after = draw_again(self), *fresh = draw(&self->plan);
        assert_true(same_pixels(after, fresh));
        assert_false(same_pixels(after, before));
        shared_release(fresh);
        shared_release(before);
        before = after;
    }
    shared_release(before);
}

static void what_a_pass_holds_is_let_go_when_it_leaves_the_plan(void **state)
{
    fixture *self = *state;
    add_pass(&self->plan, 64, 64, true);
    add_texture(&self->plan, self->noise[0], placed(0, 0, 64, 64));
    const picture *result = draw_again(self);
    plan_clear(&self->plan);
    assert_false(shared_is_sole(self->noise[0]) || shared_is_sole(result));
    renderer_draw(self->drawing, &self->plan);
    assert_true(shared_is_sole(self->noise[0]) && shared_is_sole(result));
    shared_release(result);
}

static void a_prefiltered_copy_is_kept_while_its_layer_turns(void **state)
{
    fixture *self = *state;
    add_pass(&self->plan, 100, 100, true);
    plan_draw *added = add_texture(&self->plan, self->noise[0], turned(50, 50, 64, 40, 0.1));
    shared_release(draw_again(self));
    added->to_source = turned(48, 51, 64, 40, 0.7);
    const picture *want = draw(&self->plan);

    /* A picture that is held never changes, so this shows only if it is read again. */
    memset(self->noise[0]->planes[0], 255, picture_packed_size(PICTURE_RGBA8, 320, 200));
    const picture *got = draw_again(self);
    assert_true(same_pixels(got, want));
    shared_release(got);
    shared_release(want);
}

static void a_shrunken_picture_slides_in_whole(void **state)
{
    fixture *self = *state;
    add_pass(&self->plan, 80, 50, true);
    plan_draw *added = add_texture(&self->plan, self->noise[0], placed(0, 0, 80, 50));
    for (int x = 70; x >= 0; x -= 35) {
        added->to_source = placed(x, 0, 80, 50);
        const picture *got = draw_again(self), *want = draw(&self->plan);
        assert_true(same_pixels(got, want));
        shared_release(got);
        shared_release(want);
    }
}

static void hidden_layers_are_not_read(void **state)
{
    fixture *self = *state;
    picture *unreadable = shared_create(sizeof *unreadable, NULL);
    *unreadable = (picture){.format = PICTURE_BC1, .width = 1000, .height = 1000};
    add_pass(&self->plan, 320, 200, false);
    add_texture(&self->plan, unreadable, placed(0, 0, 1000, 1000));
    add_texture(&self->plan, unreadable, turned(100, 100, 90, 90, 1));
    add_texture(&self->plan, self->noise[0], placed(0, 0, 320, 200));
    add_texture(&self->plan, unreadable, placed(0, 0, 90, 90))->opacity = 0;
    add_texture(&self->plan, NULL, placed(0, 0, 90, 90));
    const picture *got = draw_again(self);
    assert_true(same_pixels(got, self->noise[0]) && got->opaque);
    shared_release(got);
    shared_release(unreadable);
}

static void a_steady_frame_allocates_nothing(void **state)
{
    fixture *self = *state;
    const long at_start = allocation_count();
    long when_warm = 0;
    for (int frame = 0; frame < 20; frame++) {
        if (frame == 4)
            when_warm = allocation_count();
        plan_clear(&self->plan);
        add_pass(&self->plan, 300, 100, false);
        add_texture(&self->plan, self->noise[frame % 2], turned(150, 50, 80, 50, frame));
        add_texture(&self->plan, self->noise[frame % 2], placed(frame, 0, 400, 250))->opacity = 0.5F;
        add_pass(&self->plan, 300, 100, true);
        add_result(&self->plan, 0, placed(0, 0, 100, 100));
        add_mix(&self->plan, 0, 1, (float)frame / 20);
        renderer_draw(self->drawing, &self->plan);
    }
    assert_true(when_warm > at_start);
    assert_int_equal(allocation_count(), when_warm);
}

#define fixture_test(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(an_unchanged_pass_gives_the_same_picture_wherever_it_stands),
        fixture_test(any_change_reaches_the_passes_that_follow_and_spares_retained_results),
        fixture_test(what_a_pass_holds_is_let_go_when_it_leaves_the_plan),
        fixture_test(a_prefiltered_copy_is_kept_while_its_layer_turns),
        fixture_test(a_shrunken_picture_slides_in_whole),
        fixture_test(hidden_layers_are_not_read),
        fixture_test(a_steady_frame_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
