/* That a simulation repeats itself, and fails well. */
#include "lab.h"

#include "base/shared.h"
#include "base/thread.h"
#include "kept/bake_file.h"
#include "turns.h"

#include <ode/ode.h>

enum { PILED = 30 };

/* The ids sort one way or the other. */
static lab start_pile(bool backwards)
{
    static const char *const shapes[] = {"box", "sphere", "capsule", "hull", "mesh"};
    text_buffer text = {0};
    for (int i = 0; i < PILED; i++) {
        const int n = backwards ? PILED - 1 - i : i;
        text_add_format(&text,
                        "'b%02d': {'body': {'shape': '%s', 'size': [0.5, 0.7, 0.5]}, 'model': {}, 'transform': "
                        "{'position': [%g, %g, %g],"
                        " 'rotation': [%d, 0, 9]}},",
                        i, shapes[n % 5], n % 3 * 0.6, 0.5 + n * 0.25, n % 2 * 0.3, n * 11);
    }
    lab made = lab_start("%s" FLOOR ", 'c': {'cable': {'body': 'b%02d'}, 'transform': {'position': [3, 9, 0]}}",
                         text.data, backwards ? 0 : PILED - 1);
    free(text.data);
    return made;
}

typedef struct take {
    lab it;
    text_buffer file;
} take;

static void film(void *context)
{
    take *self = context;
    bake_file_begin(&self->file, &(bake_data){NULL, 50, PILED + 1, 1, 30, 7, "test"});
    for (int frame = 0; frame < 50 && simulation_advance(self->it.running, NULL); frame++)
        bake_file_add(&self->file, simulation_frame(self->it.running));
}

static void the_same_show_gives_the_same_bytes_whatever_its_ids_and_whatever_else_runs(void **state)
{
    (void)state;
    take takes[] = {{start_pile(false)}, {start_pile(false)}, {start_pile(true)}};
    film(&takes[0]);
    thread *beside = thread_start("beside", THREAD_NORMAL, film, &takes[1]);
    film(&takes[2]);
    thread_join(beside);
    assert_true(simulation_frame(takes[0].it.running)->contact_count > PILED);
    for (size_t i = COUNT_OF(takes); i--;) {
        assert_int_equal(simulation_age(takes[i].it.running), 50);
        assert_int_equal(takes[i].file.size, takes[0].file.size);
        assert_true(memcmp(takes[i].file.data, takes[0].file.data, takes[0].file.size) == 0);
        lab_finish(&takes[i].it);
        free(takes[i].file.data);
    }
}

static void a_blow_up_names_the_body_and_leaves_the_last_good_frame(void **state)
{
    (void)state;
    static const char *const causes[] = {
        "'arm': {'body': {'kind': 'driven'}, 'keys': {'transform/position/x': [[9, 0], [10, 90000]]}}, 'j': {'joint': "
        "{'body': 'it', 'to': 'arm'}}",
        "'c': {'cable': {'body': 'it'}, 'transform': {'position': [0, 90000, 0]}, 'keys': {'cable/length': [[9, "
        "90000], [10, 1]]}}",
        "'m': {'animate': {'target': 'it'}, 'keys': {'transform/position/x': [[9, 0], [10, 3e38]]}}",
        "'m': {'animate': {'target': 'group'}, 'keys': {'transform/position/x': [[9, 0], [10, 3e38]]}}",
    };
    for (size_t i = 0; i < COUNT_OF(causes); i++) {
        lab it = lab_start("'calm': {'body': {}, 'transform': {'position': [0, -9, 9]}}, 'group': {'transform': {}},"
                           "'it': {'body': {'release': %d}, 'transform': {'parent': 'group'}}, %s",
                           i == 2 ? 50 : 0, causes[i]);
        lab_run(&it, 9);
        const body_record before = *lab_body(&it, "it");
        for (int again = 0; again < 2; again++) {
            scrim_status status;
            assert_false(simulation_advance(it.running, &status));
            assert_contains(status.message, "it/body: the simulation blew up on frame 10");
            assert_memory_equal(lab_body(&it, "it"), &before, sizeof before);
            assert_int_equal(simulation_age(it.running), 9);
        }
        lab_finish(&it);
    }
}

static void give_up(void *reached)
{
    dDebug(1, "no normal in %s", "a test");
    *(bool *)reached = true;
}

static void when_ode_gives_up_the_process_goes_on(void **state)
{
    (void)state;
    scrim_status status;
    bool reached = false;
    assert_false(ode_take_turn(give_up, &reached, 0, &status));
    assert_false(reached);
    assert_string_equal(status.message, "ODE says: no normal in a test");
    lab it = lab_start("'a': {'body': {}}");
    lab_run(&it, 1);
    assert_true(lab_body(&it, "a")->position[1] < 0);
    lab_finish(&it);
}

static void what_cannot_be_simulated_is_refused_by_name(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {FLOOR, "there is nothing to simulate"},
        {"'a': {'body': {}, 'prop': {'model': 'gone'}}", "a/body/shape: its model \"gone\" does not exist"},
        {"'a': {'body': {}, 'model': {'file': 'a.obj'}}",
         "a/body/shape: its model \"a\" has a file that has not been read"},
        {"'a': {'body': {}, 'transform': {'scale': [1e30, 1, 1]}}", "a/body: it reaches beyond 1000 km"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        rig *show = rig_create(cases[i][0]);
        scrim_status status;
        assert_null(simulation_create(ecs_run_world_snapshot(rig_world(show)), 0, &status));
        assert_contains(status.message, cases[i][1]);
        rig_destroy(show);
    }
}

static void a_damaged_bake_is_refused_or_sound(void **state)
{
    (void)state;
    lab it =
        lab_start(FLOOR ", 'a': {'body': {}, 'transform': {'position': [0, 0.499, 0]}}, 'c': {'cable': {'body': 'a'}}");
    text_buffer whole = {0};
    bake_file_begin(&whole, &(bake_data){NULL, 2, 2, 1, 30, 7, "test"});
    for (int frame = 0; frame < 2; frame++) {
        lab_run(&it, 1);
        bake_file_add(&whole, simulation_frame(it.running));
    }
    uint64_t seed = 1;
    int accepted = 0;
    for (size_t round = 0; round < whole.size + 20000; round++) {
        text_buffer copy = {0};
        text_add_bytes(&copy, whole.data, MIN(round, whole.size));
        for (size_t i = 0; round > whole.size && i <= round % 3; i++)
            copy.data[random_below(&seed, (uint32_t)whole.size)] = (char)(round % 2 ? 255 : random_below(&seed, 256));
        const bake_data *read = bake_file_parse(&copy, NULL);
        assert_true(round > whole.size || (read != NULL) == (round == whole.size));
        for (uint32_t i = 0; read && i < read->frame_count; i++) {
            const physics_frame *frame = &read->frames[i];
            for (uint32_t k = 0; k < frame->body_count; k++)
                assert_true(
                    isfinite(length_of(frame->bodies[k].own_position) + length_of(frame->bodies[k].own_rotation)));
            for (uint32_t k = 0; k < frame->contact_count; k++)
                assert_true(frame->contacts[k].bodies[0] < 2 && frame->contacts[k].bodies[1] < 2);
        }
        accepted += read != NULL;
        shared_release(read);
    }
    assert_in_range(accepted, 1000, 19000);
    free(whole.data);
    lab_finish(&it);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_same_show_gives_the_same_bytes_whatever_its_ids_and_whatever_else_runs),
        cmocka_unit_test(a_blow_up_names_the_body_and_leaves_the_last_good_frame),
        cmocka_unit_test(when_ode_gives_up_the_process_goes_on),
        cmocka_unit_test(what_cannot_be_simulated_is_refused_by_name),
        cmocka_unit_test(a_damaged_bake_is_refused_or_sound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
