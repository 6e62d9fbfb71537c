/* What routings make of a frame's plan. The pixels are tested from outside. */
#include "rig.h"

#include <scrim/generator.h>

#include "show/compose.h"

#define SCREENS                                                                                     \
    "'left': {'screen': {'resolution': [40, 32]}}, 'right': {'screen': {'resolution': [24, 16]}}, " \
    "'wall': {'screen': {'resolution': [8, 8]}}, "
#define TILED "'r': {'routing': {'kind': 'tiled', 'screens': ['left', 'right']}}, "
#define STILL(more) "'a': {'clip': {'media': 'still', 'fit': 'stretch'}, 'route': {'to': 'r'}" more "}"

typedef struct stage {
    rig *show;
    composition frame;
} stage;

static stage stage_create(const char *entities)
{
    stage made = {rig_create(entities)};
    rig_do(made.show, "play");
    return made;
}

static void stage_finish(stage *self)
{
    composition_finish(&self->frame);
    rig_destroy(self->show);
}

static void stage_edit(stage *self, const char *merge)
{
    rig_edit(self->show, merge);
    rig_tick(self->show, 1);
}

static plan_pass add_view(stage *self, const char *id)
{
    uint32_t pass =
        compose_view(&self->frame, rig_world(self->show), show_run_scene(self->show->run), rig_entity(self->show, id));
    return self->frame.plan.passes.items[pass];
}

static uint32_t draws_on(stage *self, const char *id)
{
    composition_clear(&self->frame);
    return add_view(self, id).draw_count;
}

/* The left, top, right and bottom of the part of its one picture that a screen shows, in 64ths. */
static void assert_shows(stage *self, const char *id, const double wanted[4])
{
    assert_int_equal(draws_on(self, id), 1);
    const plan_pass *pass = self->frame.plan.passes.items;
    affine map = self->frame.plan.draws.items[0].to_source;
    const double got[4] = {map.x0, map.y0, map.x0 + map.xx * pass->width, map.y0 + map.yy * pass->height};
    for (int i = 0; i < 4; i++)
        assert_no_further(got[i] * 64, wanted[i], 1e-4);
}

static void tiles_follow_their_screens_and_their_axis(void **state)
{
    (void)state;
    stage tiled = stage_create(SCREENS TILED STILL(""));
    assert_shows(&tiled, "left", (double[]){0, 0, 40, 64});
    assert_shows(&tiled, "right", (double[]){40, 0, 64, 32});
    assert_int_equal(draws_on(&tiled, "wall"), 0);

    stage_edit(&tiled, "'left': {'screen': {'resolution': [48, 48]}}, 'r': {'routing': {'axis': 'y'}}");
    assert_shows(&tiled, "left", (double[]){0, 0, 64, 48});
    assert_shows(&tiled, "right", (double[]){0, 48, 32, 64});
    stage_finish(&tiled);
}

static void a_missing_or_repeated_screen_takes_no_room_and_a_hidden_one_keeps_its_own(void **state)
{
    (void)state;
    stage tiled = stage_create(SCREENS TILED STILL(""));
    stage_edit(&tiled, "'r': {'routing': {'screens': ['lfet', 'left', null, 'left', 'r', 'right']}}, "
                       "'left': {'screen': {'visible': false}}");
    assert_shows(&tiled, "left", (double[]){0, 0, 40, 64});
    assert_shows(&tiled, "right", (double[]){40, 0, 64, 32});
    stage_finish(&tiled);
}

static void no_pass_has_the_size_of_the_canvas(void **state)
{
    (void)state;
    stage tiled = stage_create(SCREENS TILED STILL(""));
    assert_int_equal(add_view(&tiled, "left").width, 40);
    assert_int_equal(add_view(&tiled, "right").width, 24);
    assert_int_equal(tiled.frame.plan.passes.count, 2);
    stage_finish(&tiled);
}

static void a_layer_costs_nothing_on_a_tile_that_it_misses(void **state)
{
    (void)state;
    stage tiled = stage_create(SCREENS TILED STILL(", 'transform': {'position': [-0.75, 0]}"));
    assert_int_equal(draws_on(&tiled, "left"), 1);
    assert_int_equal(draws_on(&tiled, "right"), 0);
    assert_int_equal(tiled.frame.orders.count, 0);
    stage_finish(&tiled);
}

static void only_the_routings_of_active_layers_are_laid_out_and_each_once(void **state)
{
    (void)state;
    stage tiled =
        stage_create(SCREENS TILED STILL("") ", 'b': {'solid': {'color': '#ffffff80'}, 'route': {'to': 'r'}}, "
                                             "'idle': {'routing': {'screens': ['left', 'wall']}}, "
                                             "'later': {'layer': {'start': 99}, 'solid': {}, "
                                             "'route': {'to': 'idle'}}");
    assert_int_equal(add_view(&tiled, "left").draw_count, 2);
    assert_int_equal(add_view(&tiled, "right").draw_count, 2);
    assert_int_equal(tiled.frame.routings.count, 1);
    assert_int_equal(tiled.frame.regions.count, 2);
    stage_finish(&tiled);
}

static void a_region_that_leaves_the_canvas_is_cut_at_its_edge(void **state)
{
    (void)state;
    stage feed = stage_create(
        SCREENS "'r': {'routing': {'kind': 'feed', 'resolution': [64, 64], 'regions': ["
                "{'screen': 'left', 'rect': [-5, 56, 20, 16]}, "
                "{'screen': 'right', 'rect': [64, 0, 24, 16]}]}}, " STILL(", 'transform': {'scale': [9, 9]}"));
    assert_int_equal(draws_on(&feed, "left"), 1);
    assert_memory_equal(feed.frame.plan.draws.items[0].scissor, ((int[]){10, 0, 40, 16}), sizeof(int[4]));
    assert_int_equal(draws_on(&feed, "right"), 0);
    stage_finish(&feed);
}

static void draw_nothing(const scrim_generator_call *now, const scrim_image *image)
{
    (void)now, (void)image;
}

static void a_generator_draws_once_for_all_tiles_even_if_they_are_longer_than_any_picture(void **state)
{
    (void)state;
    static const scrim_generator table = {sizeof table, draw_nothing};
    const scrim_component_desc blank = {
        .size = sizeof blank, .name = "blank", .implements = SCRIM_ROLES({"generator", &table})};
    stage tiled = stage_create(SCREENS TILED "'until': {'layer': {}}");
    assert_int_not_equal(scrim_component_register(doc_world(tiled.show->doc), &blank, NULL).id, 0);
    stage_edit(&tiled, "'g': {'blank': {}, 'route': {'to': 'r'}}");
    add_view(&tiled, "left");
    add_view(&tiled, "right");
    const picture **textures = tiled.frame.plan.textures.items;
    assert_int_equal(tiled.frame.plan.textures.count, 2);
    assert_ptr_equal(textures[0], textures[1]);
    assert_int_equal(textures[0]->width, 64);

    stage_edit(&tiled, "'left': {'screen': {'resolution': [15000, 32]}}, "
                       "'right': {'screen': {'resolution': [9000, 32]}}");
    assert_shows(&tiled, "right", (double[]){40, 0, 64, 64});
    stage_finish(&tiled);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tiles_follow_their_screens_and_their_axis),
        cmocka_unit_test(a_missing_or_repeated_screen_takes_no_room_and_a_hidden_one_keeps_its_own),
        cmocka_unit_test(no_pass_has_the_size_of_the_canvas),
        cmocka_unit_test(a_layer_costs_nothing_on_a_tile_that_it_misses),
        cmocka_unit_test(only_the_routings_of_active_layers_are_laid_out_and_each_once),
        cmocka_unit_test(a_region_that_leaves_the_canvas_is_cut_at_its_edge),
        cmocka_unit_test(a_generator_draws_once_for_all_tiles_even_if_they_are_longer_than_any_picture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
