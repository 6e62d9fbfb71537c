#include "sample.h"

/* A tick that is the start of a larger struct. A system's context is its name, whose first letter it logs. */
typedef struct logged_tick {
    scrim_tick tick;
    char log[16];
} logged_tick;

static void log_name(scrim_query *query, const scrim_tick *now)
{
    (void)query;
    char *log = ((logged_tick *)now)->log;
    log[strlen(log)] = *(const char *)now->context;
}

#define SYSTEM(title, ...) (&(scrim_system_desc){sizeof(scrim_system_desc), title, {__VA_ARGS__}, log_name, title})

static void add(const sample *s, const scrim_system_desc *desc)
{
    scrim_status status;
    if (!scrim_system_register(s->world, desc, &status))
        fail_msg("%s", status.message);
}

static void assert_order(scrim_world *world, const char *order)
{
    logged_tick now = {0};
    ecs_systems_run(world, &now.tick);
    assert_string_equal(now.log, order);
}

static void systems_follow_the_flow_of_data_and_then_their_registering(void **state)
{
    const sample *s = *state;
    add(s, SYSTEM("a", {"mark", SCRIM_WRITE}));
    add(s, SYSTEM("read", {"spot", SCRIM_READ}));
    add(s, SYSTEM("exclude", {"spot", SCRIM_EXCLUDED}));
    add(s, SYSTEM("modify", {"spot", SCRIM_MODIFY | SCRIM_OPTIONAL}));
    add(s, SYSTEM("write", {"spot", SCRIM_WRITE | SCRIM_ELSEWHERE}));
    add(s, SYSTEM("previous", {"spot", SCRIM_PREVIOUS}));
    add(s, SYSTEM("z", {"mark", SCRIM_WRITE}, {"mark", SCRIM_READ}));
    assert_order(s->world, "apwmrez");
}

static void data_flows_through_interfaces(void **state)
{
    const sample *s = *state;
    add(s, SYSTEM("a", {"shape", SCRIM_READ}));
    add(s, SYSTEM("b", {"mark", SCRIM_WRITE}));
    add(s, SYSTEM("c", {"label", SCRIM_WRITE}));
    assert_order(s->world, "bca");
    install(s->world, TAG(.name = "label"));
    assert_order(s->world, "abc");
}

static void a_cycle_is_named_and_refused_whole(void **state)
{
    const sample *s = *state;
    add(s, SYSTEM("bystander", {"spot", SCRIM_READ}));
    add(s, SYSTEM("hen", {"spot", SCRIM_READ}, {"mark", SCRIM_WRITE}));
    add(s, SYSTEM("egg", {"mark", SCRIM_READ}, {"glow", SCRIM_WRITE}));
    scrim_status status;
    assert_false(scrim_system_register(s->world, SYSTEM("chick", {"glow"}, {"shape", SCRIM_WRITE}), &status));
    assert_contains(status.message, "\"hen\" must follow \"chick\" because of \"spot\"");
    assert_contains(status.message, "\"egg\" must follow \"hen\" because of \"mark\"");
    assert_contains(status.message, "\"chick\" must follow \"egg\" because of \"glow\"");
    assert_null(strstr(status.message, "bystander"));
    assert_order(s->world, "bhe");
    add(s, SYSTEM("chick", {"glow", SCRIM_PREVIOUS}, {"shape", SCRIM_WRITE}));
    assert_order(s->world, "cbhe");
}

static void a_type_that_would_close_a_cycle_is_refused(void **state)
{
    const sample *s = *state;
    install(s->world, TAG(.name = "sound", .is_interface = true));
    add(s, SYSTEM("a", {"sound", SCRIM_READ}, {"mark", SCRIM_WRITE}));
    add(s, SYSTEM("b", {"mark", SCRIM_READ}, {"shape", SCRIM_WRITE}));
    scrim_status status;
    assert_int_equal(
        try_install(s->world, TAG(.name = "bell", .implements = SCRIM_ROLES({"shape"}, {"sound"})), &status).id, 0);
    assert_contains(status.message, "\"a\" must follow \"b\" because of \"bell\"");
    assert_int_equal(scrim_component_find(s->world, "bell").id, 0);
    assert_order(s->world, "ab");
}

static void an_unsound_system_is_refused(void **state)
{
    const sample *s = *state;
    add(s, SYSTEM("a", {"spot"}));
    const struct {
        const scrim_system_desc *desc;
        const char *reason;
    } cases[] = {
        {SYSTEM("a", {"mark"}), "system \"a\": the name is used twice"},
        {SYSTEM("", {"mark"}), "has no name"},
        {SYSTEM("b", {"spit"}), "system \"b\": there is no component \"spit\""},
        {&(scrim_system_desc){.size = sizeof(scrim_system_desc), .name = "b"}, "no function"},
        {&(scrim_system_desc){.name = "b", .run = log_name}, "size of 0"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        scrim_status status;
        assert_false(scrim_system_register(s->world, cases[i].desc, &status));
        assert_contains(status.message, cases[i].reason);
    }
    assert_order(s->world, "a");
}

/* Leaves its pass unfinished, and does what a system had better not. */
static void note_tick(scrim_query *query, const scrim_tick *now)
{
    scrim_run run;
    assert_true(scrim_query_next(query, &run));
    *(spot *)run.arrays[0] = (spot){(int32_t)now->number, (int32_t)now->seconds};
    scrim_world_step(now->world, 99);
    install(now->world, TAG(.name = "late"));
}

static void a_step_counts_ticks_and_starts_each_query_afresh(void **state)
{
    const sample *s = *state;
    const spot *value = scrim_get(s->world, create_with(s->world, s->spot), s->spot);
    add(s, &(scrim_system_desc){sizeof(scrim_system_desc), "note", {{"spot", SCRIM_WRITE}}, note_tick});
    for (int i = 0; i < 3; i++) {
        scrim_world_step(s->world, 10 + i);
        assert_true(value->x == i && value->y == 10 + i);
    }
}

static void a_run_world_has_the_systems_of_its_snapshot(void **state)
{
    const sample *s = *state;
    add(s, SYSTEM("a", {"glow"}, {"spot"}));
    const scrim_world *snapshot = ecs_snapshot(s->world);
    scrim_world *run = ecs_run_world_create(snapshot);
    shared_release(snapshot);
    add(s, SYSTEM("b", {"glow", SCRIM_WRITE}));
    assert_order(run, "a");
    snapshot = ecs_snapshot(s->world);
    shared_release(ecs_run_world_rebase(run, snapshot));
    assert_order(run, "ba");
    assert_order((scrim_world *)snapshot, "");
    assert_false(scrim_system_register(run, SYSTEM("c", {"glow"}), NULL));
    shared_release(snapshot);
    scrim_world_destroy(run);

    scrim_status status;
    assert_true(ecs_systems_fit_run_world(s->world, &status));
    add(s, SYSTEM("c", {"shape", SCRIM_MODIFY | SCRIM_ELSEWHERE}));
    assert_false(ecs_systems_fit_run_world(s->world, &status));
    assert_contains(status.message, "system \"c\" writes \"spot\"");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sample_test(systems_follow_the_flow_of_data_and_then_their_registering),
        sample_test(data_flows_through_interfaces),
        sample_test(a_cycle_is_named_and_refused_whole),
        sample_test(a_type_that_would_close_a_cycle_is_refused),
        sample_test(an_unsound_system_is_refused),
        sample_test(a_step_counts_ticks_and_starts_each_query_afresh),
        sample_test(a_run_world_has_the_systems_of_its_snapshot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
