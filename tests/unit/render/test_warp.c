/* PASS_WARP and PASS_HOLD. The end-to-end tests compare the former with a reference. */
#include "scene.h"

#include "allocations.h"
#include "plan/warp.h"

static const warp_tone plain = {1, 1};
static const plan_surface whole = {{0, 0, 1, 0, 1, 1, 0, 1}, {0, 0, 1, 1}, .gamma = 2.2F};

static float between(uint64_t *seed, double low, double high)
{
    return (float)random_between(seed, low, high);
}

/* A pass that is a picture, exactly. */
static uint32_t add_source(frame_plan *plan, const picture *pixels)
{
    add_pass(plan, pixels->width, pixels->height, false);
    add_texture(plan, pixels, placed(0, 0, pixels->width, pixels->height));
    return (uint32_t)plan->passes.count - 1;
}

static void add_warp(frame_plan *plan, int width, int height, warp_tone tone)
{
    plan_add_pass(plan, PASS_WARP, 1000, (int[2]){width, height});
    plan_add_details(plan, &tone, sizeof tone);
}

static void add_surface(frame_plan *plan, uint32_t source, const plan_surface *surface, const surface_shape *shape)
{
    plan_add_input(plan, SOURCE_PASS, source);
    plan_add_details(plan, surface, sizeof *surface);
    plan_add_block(plan, shape);
}

/* `wild` is how far points stray, in cells. */
static surface_shape *random_shape(uint64_t *seed, double wild, bool masked)
{
    surface_shape *shape = shared_create(sizeof *shape, NULL);
    const int columns = 2 + (int)random_below(seed, 4), rows = 2 + (int)random_below(seed, 3);
    float(*grid)[2] = shared_attach(shape, (size_t)(columns * rows) * sizeof *grid);
    for (int i = 0; i < columns * rows; i++) {
        const int row = i / columns;
        grid[i][0] = ((float)(i % columns) + between(seed, -wild, wild)) / (float)(columns - 1);
        grid[i][1] = ((float)row + between(seed, -wild, wild)) / (float)(rows - 1);
    }
    if (random_below(seed, 3))
        *shape = (surface_shape){columns, rows, (const float(*)[2])grid};
    shape_mask *masks = shared_attach(shape, 2 * sizeof *masks);
    float(*points)[2] = shared_attach(shape, 10 * sizeof *points);
    for (int i = 0; i < 20; i++)
        points[i / 2][i % 2] = between(seed, -0.3, 1.3);
    for (uint32_t i = 0; i < 2; i++)
        masks[i] = (shape_mask){5 * i, 5, random_below(seed, 2), (float)random_below(seed, 3) * 4};
    shape->masks = masks;
    shape->mask_points = (const float(*)[2])points;
    shape->mask_count = masked ? random_below(seed, 3) : 0;
    shape->mask_point_count = 5 * shape->mask_count;
    return shape;
}

static plan_surface random_surface(uint64_t *seed, double wild)
{
    plan_surface made = whole;
    for (int i = 0; i < 8; i++)
        made.corners[i] += between(seed, -wild, wild);
    for (int i = 0; i < 4; i++) {
        made.region[i] = i < 2 ? between(seed, 0, 0.3) : between(seed, 0.4, 0.8);
        made.edges[i] = random_below(seed, 2) ? between(seed, 0.1, 0.6) : 0;
    }
    made.gamma = between(seed, 1, 2.6);
    made.lift = random_below(seed, 3) ? 0 : between(seed, 0, 0.1);
    made.smooth = random_below(seed, 2);
    return made;
}

static void add_random_warp(frame_plan *plan, uint64_t *seed, double wild, int least_side)
{
    for (int i = 0; i < 2; i++) {
        const int width = least_side + (int)random_below(seed, 300), height = least_side + (int)random_below(seed, 60);
        picture *pixels = noise_picture(seed, PICTURE_RGBA8, width, height, random_below(seed, 2));
        add_source(plan, pixels);
        shared_release(pixels);
    }
    const warp_tone tone = {between(seed, 0.3, 1), between(seed, 0.6, 1.4)};
    const int width = least_side + (int)random_below(seed, 150), height = least_side + (int)random_below(seed, 40);
    add_warp(plan, width, height, random_below(seed, 2) ? tone : plain);
    for (uint32_t i = 0, count = 1 + random_below(seed, 2); i < count; i++) {
        const plan_surface surface = random_surface(seed, wild);
        surface_shape *shape = random_below(seed, 3) ? random_shape(seed, wild, true) : NULL;
        add_surface(plan, i, &surface, shape);
        shared_release(shape);
    }
}

static void any_surfaces_give_the_same_bytes_on_any_processor_and_thread_count(void **state)
{
    (void)state;
    renderer *best = renderer_create(&(renderer_desc){.threads = 3});
    frame_plan plan = {0};
    for (uint64_t round = 0, seed = 1; round < 60; round++, plan_clear(&plan)) {
        add_random_warp(&plan, &seed, round % 3 ? 0.2 : 2, 1);
        renderer_draw(best, &plan); /* with whatever it kept from the round before */
        const picture *portable = draw_with(&plan, (renderer_desc){.threads = 1, .portable = true});
        assert_true(same_pixels(renderer_result(best, 2), portable));
        shared_release(portable);
    }
    plan_finish(&plan);
    renderer_destroy(best);
}

/* A pixel on the edge of a facet, or of a lifted zone, may fall either way. */
static void gl_draws_what_cpu_draws(void **state)
{
    (void)state;
    renderer *gl = gl_renderer();
    frame_plan plan = {0};
    for (uint64_t round = 0, seed = 2; round < 40; round++, plan_clear(&plan)) {
        add_random_warp(&plan, &seed, 0.15, 30);
        renderer_draw(gl, &plan);
        const picture *a = renderer_result(gl, 2), *b = draw(&plan);
        int apart = 0;
        for (int i = 0; i < a->width * a->height * 4; i++)
            apart += abs(a->planes[0][i] - b->planes[0][i]) > 3;
        assert_in_range(apart, 0, a->width * a->height * 4 / 1000);
        assert_true(a->opaque && b->opaque);
        shared_release(b);
    }
    check_gl_silent();
    plan_finish(&plan);
    renderer_destroy(gl);
}

static void the_facets_of_a_warp_leave_no_gap_and_do_not_overlap(void **state)
{
    (void)state;
    renderer *both[] = {renderer_create(&(renderer_desc){0}), gl_renderer()};
    picture *half = flat_picture(4, 4, (uint8_t[4]){255, 255, 255, 128});
    frame_plan plan = {0};
    for (uint64_t round = 0, seed = 3; round < 20; round++, plan_clear(&plan)) {
        plan_surface large = random_surface(&seed, 0.1);
        large = (plan_surface){
            {large.corners[0] - 1, -1, 2, large.corners[3] - 1, 2, 2, -1, 2}, {0, 0, 1, 1}, {0}, 1, 0, 1};
        surface_shape *shape = random_shape(&seed, 0.1, false);
        add_source(&plan, half);
        add_warp(&plan, 201, 99, plain);
        add_surface(&plan, 0, &large, shape);
        shared_release(shape);
        renderer_draw(both[round % 2], &plan);
        const picture *result = renderer_result(both[round % 2], 1);
        for (int i = 0; i < 201 * 99; i++)
            assert_int_equal(result->planes[0][4 * i], 128);
    }
    plan_finish(&plan);
    shared_release(half);
    renderer_destroy(both[0]);
    renderer_destroy(both[1]);
}

static void moving_corners_allocate_nothing(void **state)
{
    (void)state;
    uint64_t seed = 4;
    renderer *drawing = renderer_create(&(renderer_desc){.threads = 2});
    picture *pixels = noise_picture(&seed, PICTURE_RGBA8, 64, 64, true);
    surface_shape *shape = random_shape(&seed, 0.2, true);
    frame_plan plan = {0};
    long before = 0;
    for (int frame = 0; frame < 20; frame++, plan_clear(&plan)) {
        before = frame == 10 ? allocation_count() : before;
        plan_surface moved = whole;
        moved.corners[0] = (float)(frame % 10) / 50;
        add_source(&plan, pixels);
        add_warp(&plan, 80, 50, plain);
        add_surface(&plan, 0, &moved, shape);
        add_surface(&plan, 0, &moved, NULL);
        renderer_draw(drawing, &plan);
    }
    assert_int_equal(allocation_count(), before);
    plan_finish(&plan);
    shared_release(shape);
    shared_release(pixels);
    renderer_destroy(drawing);
}

/* Returns the red that the hold then has. */
static int draw_held(renderer *drawing, int width, int red, bool frozen)
{
    frame_plan plan = {0};
    add_pass(&plan, width, 2, true)->background[0] = (float)red / 255;
    plan_add_pass(&plan, PASS_HOLD, 1000, (int[2]){width, 2});
    plan_add_input(&plan, SOURCE_PASS, 0);
    plan_add_details(&plan, &frozen, sizeof frozen);
    renderer_draw(drawing, &plan);
    plan_finish(&plan);
    if (!frozen)
        assert_ptr_equal(renderer_result(drawing, 1), renderer_result(drawing, 0));
    return pixel_at(renderer_result(drawing, 1), 0, 0)[0];
}

static void a_hold_keeps_the_picture_of_the_plan_before(void **state)
{
    (void)state;
    static const int steps[][4] = {{2, 10, 1, 10}, {2, 20, 1, 10}, {2, 30, 0, 30}, {2, 40, 1, 30},
                                   {2, 50, 1, 30}, {2, 60, 1, 30}, {3, 70, 1, 70}, {3, 80, 0, 80}};
    for (int gl = 0; gl < 2; gl++) {
        renderer *drawing = gl ? gl_renderer() : renderer_create(&(renderer_desc){0});
        for (size_t i = 0; i < COUNT_OF(steps); i++)
            assert_int_equal(draw_held(drawing, steps[i][0], steps[i][1], steps[i][2]), steps[i][3]);
        renderer_destroy(drawing);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_surfaces_give_the_same_bytes_on_any_processor_and_thread_count),
        cmocka_unit_test(gl_draws_what_cpu_draws),
        cmocka_unit_test(the_facets_of_a_warp_leave_no_gap_and_do_not_overlap),
        cmocka_unit_test(moving_corners_allocate_nothing),
        cmocka_unit_test(a_hold_keeps_the_picture_of_the_plan_before),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
