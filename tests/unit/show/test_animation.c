#include "rig.h"

#include <cglm/cglm.h>

#include "render/allocations.h"
#include "show/stage.h"

#define assert_near(got, ...) assert_no_further(glm_vec3_distance(got, (vec3){__VA_ARGS__}), 0, 1e-3)
#define LONG_SHOW "'show': {'timeline': {'duration': 200, 'guard': 0}},"

static transform pose_of(const rig *show, const char *id)
{
    transform pose;
    assert_true(STAGE_READ((stage_state){rig_world(show)}, rig_entity(show, id), transform, &pose));
    return pose;
}

static void assert_x_runs(rig *show, const float *wanted, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        rig_tick(show, 1);
        assert_no_further(pose_of(show, "wall").position[0], wanted[i], 1e-5);
    }
}
#define ASSERT_X(show, ...) assert_x_runs(show, (const float[]){__VA_ARGS__}, COUNT_OF(((const float[]){__VA_ARGS__})))

static void a_move_waits_runs_and_then_holds_or_lets_go(void **state)
{
    (void)state;
    rig *show = rig_create(LONG_SHOW "'wall': {'screen': {}, 'transform': {'position': [9, 8, 7]}},"
                                     "'a': {'layer': {'start': 1, 'duration': 3}, 'animate': {'target': 'wall'},"
                                     "      'keys': {'transform/position/x': [[0, 0], [10, 10]]}}");
    rig_say(show, "play");
    ASSERT_X(show, 9, 0, 1, 2, 3, 3);
    assert_no_further(pose_of(show, "wall").position[1], 8, 0);
    assert_no_further(pose_of(show, "a").position[0], 0, 0);
    rig_say(show, "stop");
    ASSERT_X(show, 9);
    rig_edit(show, "'a': {'animate': {'end': 'reset'}}");
    rig_say(show, "play");
    ASSERT_X(show, 9, 0, 1, 2, 9, 9);
    rig_destroy(show);
}

static void a_move_is_locked_unless_it_says_otherwise(void **state)
{
    (void)state;
    rig *show = rig_create(LONG_SHOW "'wall': {'screen': {}}, 'b': {'break': {'frame': 2}},"
                                     "'a': {'layer': {'duration': 6}, 'animate': {'target': 'wall'},"
                                     "      'keys': {'transform/position/x': [[0, 0], [10, 10]]}}");
    rig_say(show, "play");
    ASSERT_X(show, 0, 1, 2, 2, 2);
    rig_say(show, "go");
    ASSERT_X(show, 2, 3);
    rig_edit(show, "'a': {'layer': {'section': 'normal'}}");
    rig_say(show, "seek 0");
    ASSERT_X(show, 0, 1, 2, 3, 4);
    rig_say(show, "go");
    ASSERT_X(show, 5, 6, 6, 6, 6, 6);
    rig_edit(show, "'a': {'layer': {'section': null, 'duration': null}}");
    assert_int_equal(GET(rig_world(show), rig_entity(show, "a"), layer)->section, SECTION_LOCKED);
    assert_int_equal(layer_duration(rig_world(show), rig_entity(show, "a")), 300);
    rig_edit(show, "'a': {'animate': null}");
    assert_int_equal(GET(rig_world(show), rig_entity(show, "a"), layer)->section, SECTION_NORMAL);
    rig_destroy(show);
}

static void a_move_beats_keys_and_an_override_fades_from_it(void **state)
{
    (void)state;
    rig *show = rig_create(LONG_SHOW "'wall': {'screen': {}, 'keys': {'transform/position': [[0, [1, 1, 1]]]}},"
                                     "'a': {'layer': {'start': 1}, 'animate': {'target': 'wall'},"
                                     "      'keys': {'transform/position/x': [[0, 4]]}}");
    rig_say(show, "play");
    ASSERT_X(show, 1, 4);
    rig_set(show, "wall/transform/position/x", "8", 2);
    ASSERT_X(show, 6, 8, 8);
    assert_no_further(pose_of(show, "wall").position[1], 1, 0);
    rig_destroy(show);
}

enum { MOVES = 24, TARGETS = 2 };

typedef struct planned {
    bool exists, enabled, holds;
    int target, line, track, start, duration;
    uint32_t axes;
} planned;

/* Move `number` sets its axes to 100 * number + its own frame. */
static void plan_move(rig *show, planned *move, int number, uint64_t *seed)
{
    *move = (planned){random_below(seed, 8) > 0, random_below(seed, 8) > 0, random_below(seed, 2)};
    move->target = (int)random_below(seed, TARGETS);
    move->line = random_below(seed, 4) == 0;
    move->track = (int)random_below(seed, 3);
    move->start = 3 * (int)random_below(seed, 12) - 3;
    move->duration = 1 + (int)random_below(seed, 12);
    move->axes = random_below(seed, 512);
    move->axes &= random_below(seed, 512);
    text_buffer edit = {0};
    text_add_format(&edit,
                    "'m%02d': {'layer': {'enabled': %s, 'track': %d, 'start': %d, 'duration': %d, 'timeline': '%s'},"
                    "'animate': {'target': 't%d', 'end': '%s'}, 'keys': {",
                    number, move->enabled ? "true" : "false", move->track, move->start, move->duration,
                    move->line ? "side" : "show", move->target, move->holds ? "hold" : "reset");
    for (int axis = 0; axis < 9; axis++) {
        text_add_format(&edit, "%s'transform/%s/%c': ", axis ? "," : "",
                        (const char *[]){"position", "rotation", "scale"}[axis / 3], "xyz"[axis % 3]);
        if (move->axes >> axis & 1)
            text_add_format(&edit, "[[0, %d], [50, %d]]", 100 * number, 100 * number + 50);
        else
            text_add(&edit, "null");
    }
    text_add(&edit, "}}");
    if (!move->exists) {
        text_truncate(&edit, 0);
        text_add_format(&edit, "'m%02d': null", number);
    }
    rig_edit(show, edit.data);
    free(edit.data);
}

static float value_by_the_rules(const planned *moves, int target, int axis, const int frames[2])
{
    float value = axis < 6 ? 0 : 1;
    int best = -1;
    for (int i = 0; i < MOVES; i++) {
        const planned *each = &moves[i];
        int frame = frames[each->line] - each->start, active = frame < each->duration;
        int rank = active * 10000 + each->track * 1000 + each->start + 3;
        if (each->exists && each->enabled && each->target == target && each->axes >> axis & 1 && frame >= 0 &&
            (active || each->holds) && rank >= best) {
            best = rank;
            value = (float)(100 * i + MIN(frame, each->duration));
        }
    }
    return value;
}

static void each_axis_goes_to_the_move_that_the_rules_name_through_any_edits(void **state)
{
    (void)state;
    rig *show =
        rig_create(LONG_SHOW "'side': {'timeline': {'duration': 200}}, 't0': {'prop': {}}, 't1': {'camera': {}}");
    planned moves[MOVES] = {0};
    uint64_t seed = 5;
    for (int round = 0; round < 600; round++) {
        int number = (int)random_below(&seed, MOVES), frames[2];
        plan_move(show, &moves[number], number, &seed);
        for (int line = 0; line < 2; line++) {
            frames[line] = (int)random_below(&seed, 48);
            char *command = text_format("seek %d@%s", frames[line], line ? "side" : "show");
            rig_do(show, command);
            free(command);
        }
        for (int target = 0; target < TARGETS; target++) {
            transform pose = pose_of(show, target ? "t1" : "t0");
            const float *vectors[] = {pose.position, pose.rotation, pose.scale};
            for (int axis = 0; axis < 9; axis++)
                assert_no_further(vectors[axis / 3][axis % 3], value_by_the_rules(moves, target, axis, frames), 1e-2);
        }
    }
    rig_destroy(show);
}

static void a_target_may_come_after_its_move_and_go_before_it(void **state)
{
    (void)state;
    rig *show = rig_create("'a': {'animate': {'target': 'wall'}, 'keys': {'transform/position': [[0, [4, 0]]]}}");
    rig_do(show, "play");
    for (int i = 0; i < 2; i++) {
        rig_edit(show, "'wall': {'screen': {}}");
        ASSERT_X(show, 4);
        rig_edit(show, "'wall': null");
    }
    rig_edit(show, "'a': null");
    rig_edit(show, "'wall': {'screen': {}}");
    ASSERT_X(show, 0);
    rig_destroy(show);
}

static const char *const on_a_curve =
    LONG_SHOW "'path': {'curve': {'points': [[0, 0, 0], [4, 0, 0], [4, 3, 4]]}, 'transform': {'position': [0, 1, 0]}},"
              "'rig': {'transform': {'position': [5, 0, 0], 'rotation': [0, 90, 0], 'scale': [2, 2, 2]}},"
              "'eye': {'camera': {}, 'transform': {'parent': 'rig', 'rotation': [0, 0, 30]}},"
              "'a': {'layer': {'duration': 18}, 'animate': {'target': 'eye', 'curve': 'path', 'facing': 'forward'},"
              "      'keys': {'animate/progress': [[0, 0], [18, 1]]}}";

static void frame_of_eye(const rig *show, mat4 frame)
{
    stage_rigid_matrix((stage_state){rig_world(show)}, rig_entity(show, "eye"), frame);
}

static void a_curve_is_followed_on_the_stage_whatever_the_parent(void **state)
{
    (void)state;
    rig *show = rig_create(on_a_curve);
    mat4 frame;
    rig_do(show, "seek 4");
    frame_of_eye(show, frame);
    assert_near(frame[3], 2, 1, 0);
    assert_near(frame[2], -1, 0, 0);
    assert_no_further(pose_of(show, "eye").rotation[2], 30, 0);
    rig_do(show, "seek 13");
    size_t before = allocation_count();
    frame_of_eye(show, frame);
    assert_int_equal(allocation_count(), before);
    assert_near(frame[3], 4, 2.5F, 2);
    assert_near(frame[2], 0, -0.6F, -0.8F);

    rig_edit(show, "'a': {'animate': {'facing': 'backward'}, 'keys': {'transform/position/y': [[0, 5]]}}");
    rig_do(show, "seek 99");
    frame_of_eye(show, frame);
    assert_near(frame[3], 4, 10, 4);
    assert_near(frame[2], 0, 0.6F, 0.8F);
    rig_set(show, "a/animate/progress", "0", 0);
    rig_tick(show, 1);
    frame_of_eye(show, frame);
    assert_near(frame[3], 0, 10, 0);
    rig_destroy(show);
}

static void a_missing_curve_leaves_its_axes_to_other_moves(void **state)
{
    (void)state;
    rig *show = rig_create(on_a_curve);
    rig_edit(show, "'b': {'layer': {'track': -1}, 'animate': {'target': 'eye'},"
                   "      'keys': {'transform/position/x': [[0, 7]]}}");
    rig_do(show, "play");
    assert_no_further(pose_of(show, "eye").position[0], 0, 1e-5);
    rig_edit(show, "'path': null");
    assert_no_further(pose_of(show, "eye").position[0], 7, 0);
    rig_edit(show, "'path': {'curve': {'points': [[5, 0, -6]]}}");
    assert_no_further(pose_of(show, "eye").position[0], 3, 1e-5);
    rig_destroy(show);
}

static void a_curve_that_rides_on_its_follower_ends(void **state)
{
    (void)state;
    rig *show = rig_create(on_a_curve);
    rig_edit(show, "'path': {'transform': {'parent': 'eye'}}, 'eye': {'transform': {'rotation': null}},"
                   "'a': {'animate': {'facing': 'none'}}");
    rig_do(show, "seek 4");
    transform pose = pose_of(show, "eye");
    assert_near(pose.position, 2, 1, 0);
    rig_destroy(show);
}

static void a_spawned_move_lasts_as_long_as_its_layer(void **state)
{
    (void)state;
    char *templates = requoted("{'scrim': 1, 'templates': {'nudge': {'layer': {'duration': 3},"
                               "'animate': {'target': 'wall'}, 'keys': {'transform/position/x': [[0, 1], [3, 4]]}}}}");
    write_text("t.json", templates);
    free(templates);
    rig *show =
        rig_create("'show': {'timeline': {'duration': 99}, 'templates': {'files': ['t.json']}},"
                   "'wall': {'screen': {}}, 'b': {'when.frame': {'frame': 2}, 'do.spawn': {'template': 'nudge'}}");
    rig_say(show, "play");
    ASSERT_X(show, 0, 0, 1, 2, 3, 0);
    rig_destroy(show);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_move_waits_runs_and_then_holds_or_lets_go),
        cmocka_unit_test(a_move_is_locked_unless_it_says_otherwise),
        cmocka_unit_test(a_move_beats_keys_and_an_override_fades_from_it),
        cmocka_unit_test(each_axis_goes_to_the_move_that_the_rules_name_through_any_edits),
        cmocka_unit_test(a_target_may_come_after_its_move_and_go_before_it),
        cmocka_unit_test(a_curve_is_followed_on_the_stage_whatever_the_parent),
        cmocka_unit_test(a_missing_curve_leaves_its_axes_to_other_moves),
        cmocka_unit_test(a_curve_that_rides_on_its_follower_ends),
        scratch_test(a_spawned_move_lasts_as_long_as_its_layer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
