#include "rig.h"

#include <math.h>

typedef struct dial {
    float level;
    bool on;
    const char *caption;
} dial;

static const scrim_field dial_fields[] = {SCRIM_FIELD(dial, level, .max = 0.1, .live = true),
                                          SCRIM_FIELD(dial, on, .live = true),
                                          SCRIM_FIELD(dial, caption, .live = true)};
static const scrim_component_desc dial_desc = SCRIM_COMPONENT(dial, .name = "dial", SCRIM_FIELDS(dial_fields));

typedef struct errand {
    void (*check)(const scrim_tick *now, scrim_entity subject);
    int runs;
} errand;

static void run_errand(scrim_query *dials, const scrim_tick *now)
{
    errand *work = now->context;
    for (scrim_run run; scrim_query_next(dials, &run); work->runs++)
        work->check(now, scrim_run_entity(&run, 0));
}

/* Runs `check` as a system, on frame 5 of a layer whose opacity is keyed and whose position is overridden. */
static void on_a_tick(void (*check)(const scrim_tick *now, scrim_entity subject))
{
    rig *self = rig_create("");
    errand work = {check};
    scrim_world *world = doc_world(self->doc);
    scrim_component_register(world, &dial_desc, NULL);
    scrim_system_desc system = {sizeof system, "errand", {{"dial"}}, run_errand, &work};
    assert_true(scrim_system_register(world, &system, NULL));
    doc_follow_tables(self->doc, &(problems){0});
    rig_edit(self,
             "'a': {'solid': {}, 'dial': {}, 'layer': {'start': 10}, 'keys': {'blend/opacity': [[0, 0], [10, 1]]}}");
    rig_set(self, "a/transform/position/y", "2", 0);
    rig_do(self, "seek 15");
    assert_int_equal(work.runs, 1);
    rig_destroy(self);
}

static float opacity_of(const scrim_tick *now, scrim_entity subject)
{
    blend mixing = {0};
    assert_true(now->read_live(now, subject, COMPONENT(blend), &mixing, sizeof mixing));
    return mixing.opacity;
}

static void check_reading(const scrim_tick *now, scrim_entity subject)
{
    assert_no_further(opacity_of(now, subject), 0.5, 0);
    transform pose = {0};
    assert_true(now->read_live(now, subject, COMPONENT(transform), &pose, sizeof pose));
    assert_no_further(pose.position[1], 2, 0);
    assert_false(now->read_live(now, subject, COMPONENT(transform), &pose, sizeof pose - 1));
    assert_false(now->read_live(now, subject, COMPONENT(transform), NULL, sizeof pose));
    assert_false(now->read_live(now, (scrim_entity){0}, COMPONENT(transform), &pose, sizeof pose));
    assert_false(now->read_live(now, subject, (scrim_component){9999}, &pose, sizeof pose));
}

static void check_setting(const scrim_tick *now, scrim_entity subject)
{
    assert_true(now->set_live(now, subject, "blend/opacity", &(float){0.25F}, sizeof(float), NULL));
    assert_no_further(opacity_of(now, subject), 0.25, 0);
    assert_true(now->set_live(now, subject, "blend/opacity", NULL, 0, NULL));
    assert_no_further(opacity_of(now, subject), 0.5, 0);
    assert_true(now->set_live(now, subject, "blend/mode", &(int32_t){BLEND_EXCLUSION}, sizeof(int32_t), NULL));
    assert_true(now->set_live(now, subject, "dial/level", &(float){0.1F}, sizeof(float), NULL));
    assert_true(now->set_live(now, subject, "dial/on", &(bool){true}, sizeof(bool), NULL));

    char words[] = "first";
    assert_true(now->set_live(now, subject, "dial/caption", &(const char *){words}, sizeof(const char *), NULL));
    words[0] = 'w';
    dial seen = {0};
    assert_true(now->read_live(now, subject, scrim_component_find(now->world, "dial"), &seen, sizeof seen));
    assert_string_equal(seen.caption, "first");
    assert_true(seen.on);
}

static void check_refusals(const scrim_tick *now, scrim_entity subject)
{
    const struct {
        const char *address;
        const void *value;
        size_t bytes;
        const char *reason;
    } cases[] = {
        {"blend/opacity", &(float){1.5F}, sizeof(float), "a/blend/opacity: must be from 0 to 1, not 1.5"},
        {"blend/opacity", &(float){NAN}, sizeof(float), "must be from 0 to 1"},
        {"blend/opacity", &(double){0}, sizeof(double), "has 4 bytes, not 8"},
        {"blend/mode", &(int32_t){BLEND_MODE_COUNT}, sizeof(int32_t), "must be from 0 to 12"},
        {"transform/scale", (float[]){1, 1, INFINITY}, 3 * sizeof(float), "not inf"},
        {"dial/caption", &(const char *){"\xff"}, sizeof(const char *), "UTF-8"},
        {"layer/start", &(int64_t){0}, sizeof(int64_t), "is not live"},
        {"screen/visible", &(bool){true}, sizeof(bool), "\"a\" has no screen"},
        {NULL, NULL, 0, "must name a component and a field"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        scrim_status status;
        assert_false(now->set_live(now, subject, cases[i].address, cases[i].value, cases[i].bytes, &status));
        assert_contains(status.message, cases[i].reason);
    }
    assert_no_further(opacity_of(now, subject), 0.5, 0);
}

static void a_system_reads_values_with_their_keys_and_overrides(void **state)
{
    (void)state;
    on_a_tick(check_reading);
}

static void a_system_sets_and_releases_overrides(void **state)
{
    (void)state;
    on_a_tick(check_setting);
}

static void a_value_that_a_field_cannot_hold_is_refused(void **state)
{
    (void)state;
    on_a_tick(check_refusals);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_system_reads_values_with_their_keys_and_overrides),
        cmocka_unit_test(a_system_sets_and_releases_overrides),
        cmocka_unit_test(a_value_that_a_field_cannot_hold_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
