/* What a 3D view costs: its draw calls, and what it keeps. */
#include "kit.h"

#include "base/shared.h"
#include "ecs/names.h"
#include "engine/watch.h"
#include "loading.h"
#include "render/view_renderer.h"
#include "stage/view_lister.h"

typedef struct viewed {
    project *edited;
    view_lister *lister;
    view_renderer *back_end;
} viewed;

static project *project_of(int props)
{
    char *text = requoted("{'entities': {'eye': {'camera': {'resolution': [32, 18]}, 'preview': {'markers': false},"
                          "'transform': {'position': [0, 1, 9]}}, 'crate': {'model': {'shape': 'plane'}},"
                          "'wall': {'screen': {'resolution': [8, 8], 'visible': false}}}}");
    json_t *root = json_loads(text, 0, NULL);
    for (int i = 0; i < props; i++) {
        char *id = text_format("p%d", i);
        json_object_set_new(json_object_get(root, "entities"), id,
                            json_pack("{s:{s:s}, s:{s:[iii]}}", "prop", "model", "crate", "transform", "position",
                                      i % 100 * 20, i / 100 * 20, 0));
        free(id);
    }
    free(text);
    return project_of_json(root);
}

static view_counts draw(const viewed *self, const view_list *list)
{
    scrim_status status;
    const picture *shown = view_renderer_draw(self->back_end, list, &status);
    if (!shown)
        fail_msg("%s", status.message);
    shared_release(shown);
    return view_renderer_counts(self->back_end);
}

static void ten_thousand_props_are_one_draw_a_pass_and_still_shadows_are_kept(void **state)
{
    (void)state;
    const viewed stage = {project_of(10000), view_lister_create(), view_renderer_create(true, (logger){0})};
    const scrim_world *world = project_snapshot(stage.edited);
    view_list list = *view_lister_list(stage.lister, (stage_state){world, &stage_at_rest}, &(stage_pictures){0},
                                       ecs_name_find(world, "eye"), NULL);
    assert_int_equal(list.instances.count, 10000);
    view_counts counts = draw(&stage, &list);
    assert_memory_equal(&counts, (&(view_counts){2, 2, .uploads = 1, .meshes_kept = 1}), sizeof counts);

    list.instances.items[7].color[0] = 1;
    list.to_stage[3][0] = 1;
    counts = draw(&stage, &list);
    assert_memory_equal(&counts, (&(view_counts){1, 1, .meshes_kept = 1}), sizeof counts);

    list.instances.items[9999].to_stage[2][3] += 0.01F;
    assert_int_equal(draw(&stage, &list).mesh_passes, 2);
    list.lamps.items[0].from_stage[0][3] += 0.01F;
    assert_int_equal(draw(&stage, &list).mesh_passes, 2);

    list.batches.count = 0;
    assert_int_equal(draw(&stage, &list).meshes_kept, 0);
    view_renderer_destroy(stage.back_end);
    view_lister_destroy(stage.lister);
    shared_release(world);
    project_destroy(stage.edited);
}

static void dawdle(void *context, const show_run *run, const view_picture *views, size_t count, bool stale)
{
    (void)context, (void)run, (void)views, (void)count, (void)stale;
    clock_sleep(50 * NS_PER_MS);
}

static bool keep(void *kept, const picture *shown, scrim_status *status)
{
    (void)status;
    *(const picture **)kept = shared_retain(shown);
    return true;
}

static void a_camera_has_the_size_that_is_asked_even_on_a_show_that_is_always_late(void **state)
{
    (void)state;
    project *edited = project_of(1);
    engine *running = engine_create(edited, &(presenter_desc){.threads = 1});
    engine_listen(running, (engine_listener){.drawn = dawdle});
    const scrim_world *world = engine_snapshot(running);
    const scrim_entity eye = ecs_name_find(world, "eye");
    engine_start(running);
    view_watch *watch = view_watch_create(running);
    const picture *shown = NULL;
    assert_true(view_watch_next(watch, &(watch_order){eye, (int[2]){21, 13}, true, keep, (void *)&shown}, NULL));
    assert_true(shown->width == 21 && shown->height == 13 && shown->opaque);

    scrim_status status;
    assert_false(view_watch_next(watch, &(watch_order){eye, (int[2]){0, 13}, true, keep, (void *)&shown}, &status));
    assert_contains(status.message, "not 0 by 13");
    view_watch_destroy(watch);
    shared_release(shown);
    shared_release(world);
    engine_destroy(running);
    project_destroy(edited);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ten_thousand_props_are_one_draw_a_pass_and_still_shadows_are_kept),
        cmocka_unit_test(a_camera_has_the_size_that_is_asked_even_on_a_show_that_is_always_late),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
