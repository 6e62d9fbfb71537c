/* When a user's shader is drawn again, and what that allocates. */
#include "kit.h"

#include "base/file.h"
#include "base/shared.h"
#include "ecs/names.h"
#include "edit/project.h"
#include "engine/presenter.h"
#include "render/allocations.h"

enum { TICKS = 10 };

typedef struct outcome {
    int pictures; /* that were new */
    long allocations;
} outcome;

/* Plays a solid through a filter, and counts over some ticks after the first few. */
static outcome play(const char *passes, const char *body)
{
    char *quoted = text_format("/*{'INPUTS': [{'NAME': 'inputImage', 'TYPE': 'image'}], 'PASSES': [%s]}*/\n"
                               "void main() { gl_FragColor = IMG_THIS_PIXEL(inputImage) %s; }",
                               passes, body);
    char *text = requoted(quoted);
    char *show = requoted("{'scrim': 1, 'entities': {'wall': {'screen': {'resolution': [8, 8]}},"
                          "'a': {'solid': {}, 'chain': {'nodes': ['fx']}}, 'fx': {'isf.it': {}}}}");
    assert_true(folder_create("effects", NULL));
    write_text("effects/it.fs", text);
    write_text("a.scrim", show);
    project *opened = project_create(&(project_desc){.path = "a.scrim"});
    problems found = {0};
    assert_true(project_read(opened, &found));
    project_await_media(opened, INT64_MAX, &found);
    assert_int_equal(found.list.count, 0);

    const scrim_world *snapshot = project_snapshot(opened);
    presenter *drawing = presenter_create(snapshot, &(presenter_desc){.threads = 1});
    view_picture wall = {ecs_name_find(snapshot, "wall")};
    const picture *last = NULL;
    outcome counted = {0};
    for (int i = -TICKS; i < TICKS; i++) {
        if (!i)
            counted = (outcome){.allocations = allocation_count()};
        show_run_tick(presenter_run(drawing), &(show_input){.command.verb = VERB_PLAY}, 1);
        assert_int_equal(presenter_draw(drawing, &wall, 1, INT64_MAX, NULL), DRAW_EXACT);
        counted.pictures += wall.shown != last;
        shared_release(last);
        last = shared_retain(wall.shown);
    }
    counted.allocations = allocation_count() - counted.allocations;

    shared_release(last);
    presenter_destroy(drawing);
    shared_release(snapshot);
    project_destroy(opened);
    free(quoted);
    free(text);
    free(show);
    return counted;
}

static void a_shader_that_reads_no_time_is_drawn_once(void **state)
{
    (void)state;
    assert_int_equal(play("{'TARGET': 'a'}, {}", "/* TIME */").pictures, 0);
}

static void one_that_reads_the_time_or_remembers_is_drawn_each_tick_and_allocates_nothing(void **state)
{
    (void)state;
    outcome timed = play("{}", "* TIME"), persistent = play("{'TARGET': 'a', 'PERSISTENT': 1}, {'TARGET': 'b'}", "");
    assert_int_equal(timed.pictures, TICKS);
    assert_int_equal(persistent.pictures, TICKS);
    assert_int_equal(timed.allocations + persistent.allocations, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(a_shader_that_reads_no_time_is_drawn_once),
        scratch_test(one_that_reads_the_time_or_remembers_is_drawn_each_tick_and_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
