#include "host.h"

#include <math.h>

#include "base/memory.h"
#include "base/thread.h"
#include "session.h"

static const char ramp[] = "{'a': {'solid': {}, 'keys': {'solid/color': [[0, '#000000'], [255, '#ff0000']]}}}";

static void a_seek_shows_its_frame_and_a_tick_the_next(void **state)
{
    (void)state;
    scrim_show *show = host_open((scrim_show_desc){0});
    host_edit(show, "merge", ramp, NULL);
    host_do(show, "play", NULL);
    assert_reads(show, "status", NULL, "{'duration': 300, 'frame': 0, 'state': 'playing'}");
    host_do(show, "seek", "64");
    assert_int_equal(host_pixel(show), 0x400000ff);
    scrim_show_tick(show, NULL);
    assert_int_equal(host_pixel(show), 0x410000ff);
    scrim_show_close(show);
}

static void a_show_draws_on_the_back_end_that_it_names(void **state)
{
    (void)state;
    scrim_show *show = host_open((scrim_show_desc){.backend = "gl"});
    host_edit(show, "merge", ramp, NULL);
    host_do(show, "seek", "64");
    assert_int_equal(host_pixel(show), 0x400000ff);
    assert_contains(presenter_renderer_name(show->shown), "gl (");
    assert_null(scrim_show_next_warning(show));
    scrim_show_close(show);
}

static void edits_and_commands_wait_for_the_tick(void **state)
{
    (void)state;
    scrim_show *show = host_open((scrim_show_desc){0});
    host_edit(show, "merge", ramp, NULL);
    host_do(show, "seek", "1");
    host_edit(show, "merge", "{'c': {'cue': {'number': '2', 'frame': 32}}, 'side': {'screen': {}}}", NULL);
    assert_true(scrim_show_command(show, "cue", "2", NULL, NULL));
    int32_t size[2] = {0};
    assert_false(scrim_show_view_size(show, "side", size, NULL));
    assert_int_equal(host_pixel(show), 0x010000ff);
    scrim_show_tick(show, NULL);
    assert_int_equal(host_pixel(show), 0x200000ff);
    assert_true(scrim_show_view_size(show, "side", size, NULL));
    assert_int_equal(size[1], 1080);
    assert_refused(scrim_show_view_size(show, NULL, size, &status), "more than one view");
    scrim_show_close(show);
}

static void what_is_deleted_before_the_tick_is_passed_over(void **state)
{
    (void)state;
    scrim_show *show = host_open((scrim_show_desc){0});
    host_edit(show, "merge", "{'a': {'solid': {}}, 'c': {'cue': {'number': '2', 'frame': 3}}, 't': {'timeline': {}}}",
              NULL);
    assert_true(scrim_show_command(show, "cue", "2", NULL, NULL));
    assert_true(scrim_show_command(show, "play", NULL, "t", NULL));
    assert_true(scrim_show_override(show, "a/blend/z", "1", NULL));
    host_edit(show, "delete", "{'ids': ['a', 'c', 't']}", NULL);
    scrim_show_tick(show, NULL);
    assert_contains(scrim_show_read(show, "status", NULL, NULL), "stopped");
    scrim_show_close(show);
}

static void an_override_beats_keys_until_it_is_released(void **state)
{
    (void)state;
    scrim_show *show = host_open((scrim_show_desc){0});
    host_edit(show, "merge", ramp, NULL);
    const char *releases[] = {"a/solid/color", NULL};
    for (size_t i = 0; i < COUNT_OF(releases); i++) {
        assert_true(scrim_show_override(show, "a/solid/color", "\"#0000ff\"", NULL));
        host_do(show, "seek", "16");
        assert_int_equal(host_pixel(show), 0x0000ffff);
        assert_true(scrim_show_override(show, releases[i], NULL, NULL));
        scrim_show_tick(show, NULL);
        assert_int_equal(host_pixel(show), 0x100000ff);
    }
    scrim_show_close(show);
}

typedef struct sweep {
    scrim_show *show;
    uint8_t reds[50];
} sweep;

static void run_sweep(void *context)
{
    sweep *work = context;
    for (size_t i = 0; i < COUNT_OF(work->reds); i++) {
        uint8_t pixels[32] = {0};
        scrim_show_tick(work->show, NULL);
        scrim_show_render(work->show, NULL, pixels, sizeof pixels, NULL);
        work->reds[i] = pixels[0];
    }
}

static void two_shows_run_side_by_side(void **state)
{
    (void)state;
    sweep sweeps[2];
    thread *threads[2];
    for (int i = 0; i < 2; i++) {
        sweeps[i].show = host_open((scrim_show_desc){0});
        host_edit(sweeps[i].show, "merge", ramp, NULL);
        scrim_show_command(sweeps[i].show, "play", NULL, NULL, NULL);
        scrim_show_command(sweeps[i].show, "seek", i ? "100" : "0", NULL, NULL);
        threads[i] = thread_start("sweep", THREAD_NORMAL, run_sweep, &sweeps[i]);
    }
    for (int i = 0; i < 2; i++) {
        thread_join(threads[i]);
        for (size_t frame = 0; frame < COUNT_OF(sweeps[i].reds); frame++)
            assert_int_equal(sweeps[i].reds[frame], 100 * i + frame);
        scrim_show_close(sweeps[i].show);
    }
}

static void draw_level(const scrim_generator_call *now, const scrim_image *image)
{
    for (size_t i = 0; i < image->stride * (size_t)image->height; i++)
        image->pixels[i] = i % 4 == 3 ? 255 : (uint8_t)now->controls[0];
}

static const scrim_generator level_table = {sizeof level_table, draw_level, .controls = SCRIM_NAMES("level"),
                                            .opaque = true};
static const scrim_component_desc level_desc = {sizeof level_desc, "level",
                                                .implements = SCRIM_ROLES({"generator", &level_table})};

typedef struct caller {
    scrim_show *show;
    scrim_status status;
} caller;

static void call_back(scrim_query *levels, const scrim_tick *now)
{
    (void)levels;
    caller *work = now->context;
    scrim_show_tick(work->show, &work->status);
}

static bool set_up(scrim_world *world, void *context, scrim_status *status)
{
    scrim_system_desc system = {sizeof system, "call back", {{"level"}}, call_back, context};
    return scrim_component_register(world, &level_desc, status).id && scrim_system_register(world, &system, status);
}

static void a_program_brings_its_own_generator_and_system(void **state)
{
    (void)state;
    caller work = {0};
    work.show = host_open((scrim_show_desc){.setup = set_up, .context = &work});
    host_edit(work.show, "merge", "{'a': {'level': {}, 'blend': {'opacity': 0.5}}}", NULL);
    assert_true(scrim_show_input(work.show, "a", "level", 200, NULL));
    host_do(work.show, "play", NULL);
    assert_int_equal(host_pixel(work.show), 0x646464ff);
    assert_contains(work.status.message, "cannot call the show that is running it");
    assert_refused(scrim_show_input(work.show, "a", "level", NAN, &status), "finite");
    scrim_show_close(work.show);
}

static bool write_what_lasts(scrim_world *world, void *context, scrim_status *status)
{
    scrim_system_desc system = {sizeof system, "meddle", {{"blend", SCRIM_MODIFY}}, call_back, context};
    return scrim_system_register(world, &system, status);
}

static bool create_an_entity(scrim_world *world, void *context, scrim_status *status)
{
    (void)context, (void)status;
    return scrim_entity_create(world, (scrim_component){0}).bits;
}

static void a_setup_may_only_register_what_a_show_can_run(void **state)
{
    (void)state;
    scrim_show_desc desc = {sizeof desc, .setup = write_what_lasts};
    assert_refused(scrim_show_open(&desc, &status), "setup: system \"meddle\" writes \"blend\"");
    desc.setup = create_an_entity;
    assert_refused(scrim_show_open(&desc, &status), "may only register");
}

static void a_wrong_call_is_refused(void **state)
{
    (void)state;
    scrim_show *show = host_open((scrim_show_desc){0});
    uint8_t pixels[32] = {7};
    assert_refused(scrim_show_render(show, NULL, pixels, sizeof pixels - 1, &status), "needs 32 bytes, not 31");
    assert_refused(scrim_show_render(show, NULL, NULL, sizeof pixels, &status), "needs 32 bytes");
    assert_refused(scrim_show_render(show, "show", pixels, sizeof pixels, &status),
                   "not a screen, a projector, a camera or an output");
    assert_int_equal(pixels[0], 7);
    assert_refused(scrim_show_view_size(show, NULL, NULL, &status), "nowhere to put");
    assert_refused(scrim_show_command(show, NULL, NULL, NULL, &status), "no command");
    assert_refused(scrim_show_command(show, "seek", NULL, NULL, &status), "whole frame number");
    assert_refused(scrim_show_command(show, "go", NULL, "x", &status), "no timeline");
    assert_refused(scrim_show_override(show, NULL, "1", &status), "not an address");
    assert_refused(scrim_show_override(show, "x/blend/z", "1", &status), "no entity");
    assert_refused(scrim_show_override(show, "wall/screen/visible", "\"no\"", &status), "wall/screen/visible");
    assert_refused(scrim_show_override(show, "wall/screen/visible", "", &status), "wall/screen/visible:");
    assert_refused(scrim_show_input(show, NULL, NULL, 0, &status), "needs the id");
    assert_refused(scrim_show_input(show, "x", "y", 0, &status), "no entity");
    scrim_show_close(show);
}

static void every_function_refuses_a_null_show(void **state)
{
    (void)state;
    assert_refused(scrim_show_edit(NULL, "undo", NULL, NULL, &status), "the show is null");
    assert_refused(scrim_show_save(NULL, &status), "the show is null");
    assert_refused(scrim_show_read(NULL, "set", NULL, &status), "the show is null");
    assert_refused(scrim_show_command(NULL, "go", NULL, NULL, &status), "the show is null");
    assert_refused(scrim_show_override(NULL, NULL, NULL, &status), "the show is null");
    assert_refused(scrim_show_input(NULL, "a", "b", 0, &status), "the show is null");
    assert_refused(scrim_show_tick(NULL, &status), "the show is null");
    assert_refused(scrim_show_view_size(NULL, NULL, (int32_t[2]){0}, &status), "the show is null");
    assert_refused(scrim_show_render(NULL, NULL, NULL, 0, &status), "the show is null");
    assert_null(scrim_show_next_warning(NULL));
    scrim_show_close(NULL);
}

static void the_core_refuses_a_null_world_where_it_has_a_status(void **state)
{
    (void)state;
    assert_refused(scrim_component_register(NULL, &level_desc, &status).id, "the world is null");
    assert_refused(scrim_system_register(NULL, NULL, &status), "the world is null");
    assert_refused(scrim_query_create(NULL, NULL, &status), "the world is null");
    assert_refused(scrim_set_field(NULL, (scrim_entity){0}, (scrim_component){0}, "", "", &status),
                   "the world is null");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_seek_shows_its_frame_and_a_tick_the_next),
        cmocka_unit_test(a_show_draws_on_the_back_end_that_it_names),
        cmocka_unit_test(edits_and_commands_wait_for_the_tick),
        cmocka_unit_test(what_is_deleted_before_the_tick_is_passed_over),
        cmocka_unit_test(an_override_beats_keys_until_it_is_released),
        cmocka_unit_test(two_shows_run_side_by_side),
        cmocka_unit_test(a_program_brings_its_own_generator_and_system),
        cmocka_unit_test(a_setup_may_only_register_what_a_show_can_run),
        cmocka_unit_test(a_wrong_call_is_refused),
        cmocka_unit_test(every_function_refuses_a_null_show),
        cmocka_unit_test(the_core_refuses_a_null_world_where_it_has_a_status),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
