#include "sample.h"

enum { CROWD = 3000 };

static void create_crowd(const sample *s, scrim_entity crowd[CROWD])
{
    for (int i = 0; i < CROWD; i++)
        crowd[i] = create_with(s->world, s->spot);
}

static size_t finish_pass(scrim_query *query)
{
    size_t count = 0;
    for (scrim_run run; scrim_query_next(query, &run);)
        count += run.count;
    return count;
}

static void runs_are_as_long_as_the_matches_allow(void **state)
{
    const sample *s = *state;
    scrim_entity crowd[CROWD];
    create_crowd(s, crowd);
    scrim_remove(s->world, crowd[63], s->spot);
    for (int i = 100; i < 256; i++)
        scrim_add(s->world, crowd[i], s->mark);
    scrim_query *query =
        scrim_query_create(s->world, TERMS({"spot"}, {"mark", SCRIM_OPTIONAL}, {"label", SCRIM_ELSEWHERE}), NULL);
    static const size_t starts[] = {0, 64, 100, 256, 1024, 2048}, ends[] = {63, 100, 256, 1024, 2048, CROWD};
    scrim_run run;
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < COUNT_OF(starts); i++) {
            assert_true(scrim_query_next(query, &run));
            assert_int_equal(scrim_run_entity(&run, 0).bits, crowd[starts[i]].bits);
            assert_int_equal(run.count, ends[i] - starts[i]);
            assert_ptr_equal(run.arrays[0], scrim_get(s->world, crowd[starts[i]], s->spot));
            assert_int_equal(run.bytes[0], sizeof(spot));
            assert_true((run.arrays[1] != NULL) == (starts[i] == 100) && !run.arrays[2] && !run.implementer.id);
        }
        assert_false(scrim_query_next(query, &run));
    }
    scrim_query_destroy(query);
}

static void given_entities_come_in_their_order_once_for_each_implementer(void **state)
{
    const sample *s = *state;
    scrim_entity one = create_with(s->world, s->label), both = create_with(s->world, s->label);
    scrim_add(s->world, both, s->spot);
    const scrim_entity given[] = {both, {0}, create_with(s->world, s->mark), one};
    scrim_query *query = scrim_query_create(s->world, TERMS({"shape"}), NULL);
    scrim_query_restart(query, given, COUNT_OF(given));
    const scrim_entity entities[] = {both, both, one};
    const scrim_component implementers[] = {s->spot, s->label, s->label};
    scrim_run run;
    for (size_t i = 0; i < COUNT_OF(entities); i++) {
        assert_true(scrim_query_next(query, &run));
        assert_true(run.count == 1 && scrim_run_entity(&run, 0).bits == entities[i].bits);
        assert_int_equal(run.implementer.id, implementers[i].id);
    }
    assert_false(scrim_query_next(query, &run));
    scrim_query_restart(query, given, 0);
    assert_int_equal(finish_pass(query), 0);
    scrim_query_destroy(query);
}

static size_t drain(scrim_watch *watch)
{
    size_t count = 0;
    for (scrim_entity entity; scrim_watch_next(watch, &entity);)
        count++;
    return count;
}

static void what_a_run_writes_counts_as_changed_and_nothing_else(void **state)
{
    const sample *s = *state;
    scrim_entity crowd[CROWD];
    create_crowd(s, crowd);
    for (int i = 30; i < 1500; i++)
        scrim_add(s->world, crowd[i], i % 700 < 500 ? s->mark : s->label);
    size_t marks = scrim_component_count(s->world, s->mark), labels = scrim_component_count(s->world, s->label);
    scrim_watch *spots = scrim_watch_create(s->world, s->spot), *labelled = scrim_watch_create(s->world, s->label);
    assert_true(drain(spots) == CROWD && drain(labelled) == labels);

    scrim_query *query = scrim_query_create(s->world, TERMS({"spot", SCRIM_WRITE}, {"mark"}), NULL);
    assert_quiet(spots);
    size_t taken = 0;
    for (scrim_run run; scrim_query_next(query, &run); taken += run.count)
        assert_int_equal(drain(spots), run.count);
    assert_int_equal(taken, marks);
    scrim_query_restart(query, &crowd[29], 2);
    finish_pass(query);
    assert_change(spots, SCRIM_CHANGED, crowd[30]);
    scrim_query_destroy(query);

    query =
        scrim_query_create(s->world, TERMS({"spot", SCRIM_PREVIOUS}, {"label", SCRIM_MODIFY | SCRIM_OPTIONAL}), NULL);
    finish_pass(query);
    assert_true(drain(spots) == 0 && drain(labelled) == labels);
    scrim_query_destroy(query);
    scrim_watch_destroy(spots);
    scrim_watch_destroy(labelled);
}

static void a_later_run_has_nothing_that_stopped_matching(void **state)
{
    const sample *s = *state;
    scrim_entity crowd[CROWD];
    create_crowd(s, crowd);
    for (int i = 1; i < CROWD; i += 2)
        scrim_remove(s->world, crowd[i], s->spot);
    scrim_query *query = scrim_query_create(s->world, TERMS({"spot"}, {"mark", SCRIM_EXCLUDED}), NULL);
    int at = 0;
    for (scrim_run run; scrim_query_next(query, &run); at += 8) {
        assert_int_equal(scrim_run_entity(&run, 0).bits, crowd[at].bits);
        scrim_remove(s->world, crowd[at + 2], s->spot);
        scrim_entity_destroy(s->world, crowd[at + 4]);
        scrim_add(s->world, crowd[at + 6], s->mark);
        for (int i = 0; i < 20; i++)
            scrim_entity_create(s->world, s->label);
    }
    assert_int_equal(at, CROWD);
    scrim_query_destroy(query);
}

static void the_run_in_hand_stays_readable(void **state)
{
    const sample *s = *state;
    scrim_entity first = scrim_entity_create(s->world, NONE), second = scrim_entity_create(s->world, NONE);
    set_label(s, first, "first");
    set_label(s, second, "second");
    scrim_entity_create(s->world, NONE);
    create_with(s->world, s->label);
    scrim_query *query = scrim_query_create(s->world, TERMS({"shape"}), NULL);
    scrim_run run;
    assert_true(scrim_query_next(query, &run));
    scrim_entity_destroy(s->world, first);
    install(s->world, TAG(.name = "label"));
    scrim_add(s->world, create_with(s->world, s->label), s->mark);

    const label *labels = run.arrays[0];
    assert_string_equal(labels[0].text, "untitled");
    assert_string_equal(labels[1].text, "second");
    assert_false(scrim_entity_alive(s->world, scrim_run_entity(&run, 0)));
    assert_false(scrim_query_next(query, &run));
    scrim_query_destroy(query);
}

static void a_query_sees_implementers_that_came_after_it(void **state)
{
    const sample *s = *state;
    scrim_query *with = scrim_query_create(s->world, TERMS({"shape"}), NULL);
    scrim_query *without = scrim_query_create(s->world, TERMS({"shape", SCRIM_EXCLUDED}), NULL);
    create_with(s->world, install(s->world, TAG(.name = "ring", .implements = SCRIM_ROLES({"shape"}))));
    assert_true(finish_pass(with) == 1 && finish_pass(without) == 0);
    scrim_query_destroy(with);
    scrim_query_destroy(without);
}

static void unsound_terms_are_refused(void **state)
{
    const sample *s = *state;
    const struct {
        const scrim_term *terms;
        const char *reason;
    } cases[] = {
        {TERMS({"spit"}), "no component \"spit\""},
        {TERMS({"spot", 32}), "access to \"spot\""},
        {TERMS({"spot", SCRIM_OPTIONAL | SCRIM_EXCLUDED}), "access to \"spot\""},
        {TERMS({"shape"}, {"shape", SCRIM_OPTIONAL}), "one interface"},
        {TERMS({"spot"}, {"spot"}, {"spot"}, {"spot"}, {"spot"}, {"spot"}, {"spot"}, {"spot"}, {"spot"}), "at most 8"},
        {TERMS({"spot", SCRIM_WRITE}), "may only read, and it would write \"spot\""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        scrim_status status;
        assert_null(ecs_query_reading(s->world, cases[i].terms, &status));
        assert_contains(status.message, cases[i].reason);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sample_test(runs_are_as_long_as_the_matches_allow),
        sample_test(given_entities_come_in_their_order_once_for_each_implementer),
        sample_test(what_a_run_writes_counts_as_changed_and_nothing_else),
        sample_test(a_later_run_has_nothing_that_stopped_matching),
        sample_test(the_run_in_hand_stays_readable),
        sample_test(a_query_sees_implementers_that_came_after_it),
        sample_test(unsound_terms_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
