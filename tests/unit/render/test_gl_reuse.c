/* What the `gl` back end keeps, what it leaves undone, and what goes to which back end. */
#include "allocations.h"
#include "scene.h"

#include "base/thread.h"
#include "executor.h"
#include "gl/device.h"
#include "gl/headless.h"
#include "gl/readback.h"
#include "gl/relay.h"
#include "rehearsal.h"

typedef struct fixture {
    gl_headless *context;
    gl_device *gl;
    executor *passes;
    frame_plan plan;
    picture *noise[2];
} fixture;

/* The device is told that it is a GPU, so that these tests take the ways that are not for software. */
static int set_up(void **state)
{
    uint64_t seed = 1;
    fixture *made = NEW(fixture);
    made->context = gl_headless_enter(NULL);
    assert_non_null(made->context);
    made->gl = gl_device_create(log_to_stderr());
    made->gl->software = false;
    made->passes = executor_create(&(renderer_desc){.threads = 1});
    made->noise[0] = noise_picture(&seed, PICTURE_RGBA8, 90, 60, true);
    made->noise[1] = noise_yuv(&seed, (picture_yuv){8, 1, 1}, 90, 60, true);
    *state = made;
    return 0;
}

static int tear_down(void **state)
{
    fixture *self = *state;
    executor_destroy(self->passes);
    gl_device_destroy(self->gl);
    gl_headless_leave(self->context);
    plan_finish(&self->plan);
    for (int i = 0; i < 2; i++)
        shared_release(self->noise[i]);
    free(self);
    return 0;
}

/* Draws the plan and empties it. Returns the result of its last pass, as it was drawn. */
static const picture *draw_next(fixture *self, bool prefer_gl)
{
    executor_draw(self->passes, &self->plan, self->gl, prefer_gl);
    assert_int_equal(self->gl->last_error, GL_NO_ERROR);
    const picture *result = executor_result(self->passes, self->plan.passes.count - 1);
    plan_clear(&self->plan);
    return result;
}

static const picture *pixels_of(const fixture *self, const picture *result)
{
    assert_non_null(gl_image_of(result));
    return gl_read_back(self->gl, gl_image_of(result));
}

static void add_both(fixture *self, double left)
{
    add_pass(&self->plan, 100, 60, true);
    add_texture(&self->plan, self->noise[0], placed(left, 0, 30, 20));
    add_texture(&self->plan, self->noise[1], placed(left, 20, 90, 60))->mode = BLEND_DARKEN;
}

static void a_picture_goes_up_once_whether_its_layer_stands_or_moves(void **state)
{
    fixture *self = *state;
    const int64_t before = self->gl->uploader.count;
    for (int frame = 0; frame < 20; frame++) {
        add_both(self, frame < 10 ? 0 : frame);
        draw_next(self, true);
    }
    assert_int_equal(self->gl->uploader.count - before, 2);
    add_pass(&self->plan, 8, 8, true);
    draw_next(self, true);
    assert_true(shared_is_sole(self->noise[0]) && shared_is_sole(self->noise[1]));
}

static void a_gpu_draws_what_cpu_does_and_spares_a_result_that_is_held(void **state)
{
    fixture *self = *state;
    add_both(self, 3);
    const picture *wanted = draw(&self->plan), *held = shared_retain(draw_next(self, true));
    add_both(self, 3);
    assert_ptr_equal(draw_next(self, true), held);
    for (int frame = 4; frame < 9; frame++) {
        add_both(self, frame);
        assert_ptr_not_equal(draw_next(self, true), held);
    }
    assert_true(worst_difference(pixels_of(self, held), wanted) <= 3);
    shared_release(held);
    shared_release(wanted);
}

static void a_covered_picture_does_not_go_up(void **state)
{
    fixture *self = *state;
    for (int gap = 0; gap < 2; gap++) {
        const int64_t before = self->gl->uploader.count;
        add_pass(&self->plan, 100, 60, true);
        picture *under = flat_picture(9, 6, (uint8_t[]){1, 2, 3, 255});
        add_texture(&self->plan, under, placed(5, 0, 90, 60));
        shared_release(under);
        add_color(&self->plan, 1, 0, 0, 1, placed(5 + 0.5 * gap, 0, 92, 60));
        draw_next(self, true);
        assert_int_equal(self->gl->uploader.count - before, gap);
    }
}

static void a_steady_frame_allocates_nothing_and_makes_no_texture(void **state)
{
    fixture *self = *state;
    long before = 0;
    for (int frame = 0; frame < 20; frame++) {
        before = frame == 8 ? allocation_count() : before;
        add_pass(&self->plan, 100, 60, true);
        add_texture(&self->plan, self->noise[frame % 2], placed(0, 0, 30, 20));
        pixels_of(self, draw_next(self, true));
    }
    assert_int_equal(allocation_count(), before);
}

static void textures_that_are_no_longer_used_are_deleted(void **state)
{
    fixture *self = *state;
    for (int frame = 0; frame < 140; frame++) {
        add_pass(&self->plan, 100, 60, true);
        if (frame < 10)
            add_texture(&self->plan, self->noise[0], placed(0, 0, 20 + frame, 20));
        draw_next(self, true);
        assert_in_range(self->gl->copies.count, 0, 2);
    }
    assert_int_equal(self->gl->images.count, 2);
}

/* Light of 4 that a later pass takes to a tenth, and a colour of a tenth of a code that one takes up a thousandfold. */
static void a_linear_plan_runs_on_gl_and_is_neither_clamped_nor_rounded(void **state)
{
    fixture *self = *state;
    const affine whole = placed(0, 0, 8, 8);
    for (int linear = 0; linear < 2; linear++) {
        self->plan.linear = linear;
        add_pass(&self->plan, 8, 8, true);
        add_color(&self->plan, 2, 0.1F / 255, 0, 1, whole);
        add_color(&self->plan, 2, 0, 0, 1, whole)->mode = BLEND_ADD;
        add_pass(&self->plan, 8, 8, true);
        add_result(&self->plan, 0, whole);
        add_color(&self->plan, 0.1F, 1000, 0, 1, whole)->mode = BLEND_MULTIPLY;
        assert_int_equal(executor_needs_gl(&self->plan), linear);
        const picture *result = draw_next(self, false);
        const uint8_t *got = pixel_at(linear ? pixels_of(self, result) : result, 4, 4);
        assert_in_range(got[0], linear ? 101 : 25, linear ? 103 : 26);
        assert_in_range(got[1], linear ? 99 : 0, linear ? 101 : 0);
    }
}

static void after_the_rehearsal_usual_layers_need_no_new_shader(void **state)
{
    fixture *self = *state;
    /* Drawing on a condition that fails spares software the seconds that it takes to turn each shader into code. */
    GLuint never;
    glGenQueries(1, &never);
    glBeginQuery(GL_SAMPLES_PASSED, never);
    glEndQuery(GL_SAMPLES_PASSED);
    glBeginConditionalRender(never, GL_QUERY_WAIT);
    rehearsal_plan(&self->plan);
    draw_next(self, true);
    const size_t programs = self->gl->programs.count;
    for (uint64_t round = 0; round < 100; round++) {
        uint64_t seed = round;
        for (int pass = 0; pass < 2; pass++)
            add_random_pass(&self->plan, &seed, 40, 30, true);
        ARRAY_EACH (each, self->plan.draws) {
            each->mode = BLEND_NORMAL;
            each->alpha = ALPHA_STRAIGHT;
        }
        draw_next(self, true);
    }
    glEndConditionalRender();
    glDeleteQueries(1, &never);
    assert_int_equal(self->gl->programs.count, programs);
}

static void only_plain_uniforms_of_the_fragment_stage_are_relayed(void **state)
{
    (void)state;
    text_buffer vertex = {0}, fragment = {0};
    text_add(&vertex, "#version 410 core\n");
    text_add(&fragment, "#version 410 core\n");
    gl_relay_uniforms("uniform float both; void main() { gl_Position = vec4(both); }",
                      "uniform sampler2D image; uniform vec2 x, bot; uniform float both; uniform vec4 list[2]; "
                      "out vec4 c; void main() { c = texture(image, x + bot) * both + list[1].x; }",
                      &vertex, &fragment);
    assert_contains(fragment.data, "uniform sampler2D image; in relay4 { flat vec2 x, bot; }; uniform float both; "
                                   "uniform vec4 list[2];");
    const GLuint program = gl_program_build(vertex.data, fragment.data, NULL);
    assert_int_not_equal(program, 0);
    assert_int_not_equal(glGetUniformLocation(program, "bot"), -1);
    glDeleteProgram(program);
    free(vertex.data);
    free(fragment.data);
}

typedef struct errand {
    renderer *drawing;
    float red;
    int wrong;
} errand;

static void draw_reds(void *context)
{
    errand *self = context;
    frame_plan plan = {0};
    for (int frame = 0; frame < 20; frame++) {
        plan_clear(&plan);
        add_pass(&plan, 8, 8, true);
        add_color(&plan, self->red, frame / 255.0F, 0, 1, placed(0, 0, 8, 8));
        renderer_draw(self->drawing, &plan);
        self->wrong += renderer_result_in_place(self->drawing, 0)->format != PICTURE_TEXTURE;
        const uint8_t *got = pixel_at(renderer_result(self->drawing, 0), 3, 3);
        self->wrong += got[0] != 255 * self->red || got[1] != frame;
    }
    plan_finish(&plan);
}

static void renderers_work_side_by_side_on_any_thread_and_leave_the_callers_context(void **state)
{
    const fixture *self = *state;
    errand errands[2] = {{gl_renderer(), 0}, {gl_renderer(), 1}};
    thread *threads[2];
    for (int i = 0; i < 2; i++)
        threads[i] = thread_start("errand", THREAD_NORMAL, draw_reds, &errands[i]);
    for (int i = 0; i < 2; i++) {
        thread_join(threads[i]);
        draw_reds(&errands[i]);
        renderer_destroy(errands[i].drawing);
        assert_int_equal(errands[i].wrong, 0);
    }
    check_gl_silent();
    assert_true(glIsTexture(self->gl->nothing->texture));
}

typedef struct slow_driver {
    bell go_on;
    int complaints;
} slow_driver;

static bool load_slowly_and_fail(void *handle, scrim_status *status)
{
    bell_wait(&((slow_driver *)handle)->go_on);
    return status_fail(status, "no driver");
}

static void count_complaint(void *context, log_level level, const char *message)
{
    ((slow_driver *)context)->complaints +=
        level == LOG_WARNING && strstr(message, "no OpenGL") && strstr(message, "no driver");
}

static void drawing_goes_on_while_opengl_loads_and_after_it_has_failed(void **state)
{
    fixture *self = *state;
    slow_driver driver = {0};
    bell_init(&driver.go_on);
    renderer *drawing = renderer_create(&(renderer_desc){
        .threads = 1, .context = {load_slowly_and_fail, NULL, &driver}, .log = {count_complaint, &driver}});
    add_pass(&self->plan, 90, 60, true);
    add_texture(&self->plan, self->noise[0], placed(0, 0, 90, 60));
    plan_add_pass(&self->plan, PASS_SHADER, 1, (int[]){90, 60});
    plan_add_input(&self->plan, SOURCE_PASS, 0);
    assert_false(renderer_draw_by(drawing, &self->plan, 0));
    assert_true(same_pixels(renderer_result(drawing, 1), self->noise[0]));
    bell_ring(&driver.go_on);
    for (int frame = 0; frame < 3; frame++)
        assert_true(renderer_draw_by(drawing, &self->plan, INT64_MAX));
    assert_true(same_pixels(renderer_result(drawing, 1), self->noise[0]));
    assert_int_equal(driver.complaints, 1);
    renderer_destroy(drawing);
    bell_finish(&driver.go_on);
    plan_clear(&self->plan);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_picture_goes_up_once_whether_its_layer_stands_or_moves),
        cmocka_unit_test(a_gpu_draws_what_cpu_does_and_spares_a_result_that_is_held),
        cmocka_unit_test(a_covered_picture_does_not_go_up),
        cmocka_unit_test(a_steady_frame_allocates_nothing_and_makes_no_texture),
        cmocka_unit_test(textures_that_are_no_longer_used_are_deleted),
        cmocka_unit_test(a_linear_plan_runs_on_gl_and_is_neither_clamped_nor_rounded),
        cmocka_unit_test(after_the_rehearsal_usual_layers_need_no_new_shader),
        cmocka_unit_test(only_plain_uniforms_of_the_fragment_stage_are_relayed),
        cmocka_unit_test(renderers_work_side_by_side_on_any_thread_and_leave_the_callers_context),
        cmocka_unit_test(drawing_goes_on_while_opengl_loads_and_after_it_has_failed),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
