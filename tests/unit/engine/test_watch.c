/* What watching a view costs a running show. */
#include "kit.h"

#include "base/shared.h"
#include "ecs/names.h"
#include "edit/operations.h"
#include "engine/watch.h"
#include "loading.h"
#include "preview/previewer.h"

static const char show[] =
    "{'entities': {'wall': {'screen': {'resolution': [32, 18], 'background': [0, 0.5, 1, 1]}},"
    "'out': {'output': {'screen': 'wall'}},"
    "'side': {'screen': {'resolution': [16, 16], 'kind': 'led'}, 'transform': {'position': [3, 0, 0]}},"
    "'lamp': {'projector': {'resolution': [40, 24]}, 'transform': {'position': [0.2, 0, 5]}},"
    "'eye': {'camera': {'resolution': [32, 18]}, 'transform': {'position': [0, 1, 9]}}}}";

typedef struct watched {
    project *edited;
    engine *running;
    view_watch *watch;
    int deliveries;
    uint32_t middle;
} watched;

static void dawdle(void *context, const show_run *run, const view_picture *views, size_t count, bool stale)
{
    (void)context, (void)run, (void)views, (void)count, (void)stale;
    clock_sleep(50 * NS_PER_MS);
}

static project *load(void)
{
    char *text = requoted(show);
    json_t *root = json_loads(text, 0, NULL);
    free(text);
    return project_of_json(root);
}

static watched start(bool always_late)
{
    watched self = {load()};
    self.running = engine_create(self.edited, &(presenter_desc){.threads = 1});
    engine_listen(self.running, (engine_listener){.drawn = always_late ? dawdle : NULL});
    engine_start(self.running);
    self.watch = view_watch_create(self.running);
    return self;
}

static void stop(const watched *self)
{
    view_watch_destroy(self->watch);
    engine_destroy(self->running);
    project_destroy(self->edited);
}

static void merge_job(project *edited, void *text)
{
    json_t *changes = json_loads(text, 0, NULL);
    problems warnings = {0};
    scrim_status status;
    json_t *reply = operation_apply(edited, "merge", changes, &(patch){0}, &warnings, &status);
    if (!reply)
        fail_msg("%s", status.message);
    json_decref(reply);
    json_decref(changes);
    problems_finish(&warnings);
}

/* Returns once a tick has had it. */
static void merge(const watched *self, const char *changes)
{
    char *text = requoted(changes);
    engine_edit(self->running, merge_job, text);
    engine_send(self->running, NULL, 0, true);
    engine_send(self->running, NULL, 0, true);
    free(text);
}

static bool count(void *context, const picture *shown, scrim_status *status)
{
    (void)status;
    watched *self = context;
    self->deliveries++;
    const uint8_t *pixel = shown->planes[0] + shown->height / 2 * shown->strides[0] + (ptrdiff_t)shown->width / 2 * 4;
    self->middle = (uint32_t)(pixel[0] << 16 | pixel[1] << 8 | pixel[2]);
    return true;
}

/* How many pictures some ticks deliver. */
static int look(watched *self, const char *id, int ticks, bool afresh)
{
    const scrim_world *world = engine_snapshot(self->running);
    const watch_order order = {ecs_name_find(world, id), NULL, afresh, count, self};
    shared_release(world);
    self->deliveries = 0;
    scrim_status status;
    while (ticks--)
        if (!view_watch_next(self->watch, &order, &status))
            fail_msg("%s", status.message);
    return self->deliveries;
}

static void a_picture_is_delivered_only_when_it_has_changed(void **state)
{
    (void)state;
    watched self = start(false);
    static const char *const views[] = {"out", "wall", "side", "lamp", "eye"};
    for (size_t i = 0; i < COUNT_OF(views); i++) {
        merge(&self, "{'wall': {'screen': {'background': [1, 0, 0, 1]}},"
                     "'side': {'screen': {'background': [1, 0, 0, 1]}}}");
        assert_int_equal(look(&self, views[i], 1, true), 1);
        const uint32_t before = self.middle;
        assert_true(before == 0xFF0000 || text_equal(views[i], "eye"));
        merge(&self, "{'note': {'cue': {'number': '1'}}}");
        assert_int_equal(look(&self, views[i], 4, false), 0);
        merge(&self, "{'wall': {'screen': {'background': [0, 1, 0, 1]}}, 'note': null,"
                     "'side': {'screen': {'background': [0, 1, 0, 1]}}}");
        assert_int_equal(look(&self, views[i], 4, false), 1);
        assert_true(self.middle == 0x00FF00 || text_equal(views[i], "eye"));
        assert_int_equal(look(&self, views[i], 1, true), 1);
    }
    merge(&self, "{'eye': {'transform': {'position': [0, 2, 9]}}}");
    assert_int_equal(look(&self, "eye", 3, false), 1);
    stop(&self);
}

static void a_show_that_is_always_late_is_seen_but_seldom(void **state)
{
    (void)state;
    watched self = start(true);
    const int64_t began = clock_now_ns();
    assert_int_equal(look(&self, "lamp", 3, true), 3);
    assert_true(clock_now_ns() - began >= NS_PER_SECOND / 2);
    stop(&self);
}

static void what_no_output_shows_is_left_to_the_watcher_with_what_has_been_drawn(void **state)
{
    (void)state;
    project *edited = load();
    const scrim_world *world = project_snapshot(edited);
    presenter *drawing = presenter_create(world, &(presenter_desc){.threads = 1});
    view_picture views[] = {{ecs_name_find(world, "out")}, {ecs_name_find(world, "lamp"), .aside = true}};
    show_run_tick(presenter_run(drawing), NULL, 0);
    assert_int_equal(presenter_draw(drawing, views, 2, INT64_MAX, NULL), DRAW_EXACT);
    assert_null(views[1].shown);

    stage_shot shot = {0};
    presenter_shoot(drawing, views[1].view, &shot);
    const frame_plan *left = &shot.undrawn.plan;
    assert_null(shot.pictures.list.items[0].shown);
    assert_int_equal(left->passes.count, 2);
    assert_true(left->passes.items[0].kind == PASS_HOLD && left->passes.items[1].kind == PASS_PROJECT);
    assert_ptr_equal(left->textures.items[0], views[0].shown);

    renderer *own = renderer_create(&(renderer_desc){.threads = 1});
    renderer_draw(own, left);
    views[1].aside = false;
    presenter_draw(drawing, views, 2, INT64_MAX, NULL);
    assert_memory_equal(renderer_result(own, 1)->planes[0], views[1].shown->planes[0], (size_t)40 * 24 * 4);
    renderer_destroy(own);
    stage_shot_finish(&shot);
    presenter_destroy(drawing);
    shared_release(world);
    project_destroy(edited);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_picture_is_delivered_only_when_it_has_changed),
        cmocka_unit_test(a_show_that_is_always_late_is_seen_but_seldom),
        cmocka_unit_test(what_no_output_shows_is_left_to_the_watcher_with_what_has_been_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
