#include "sample.h"

#include "doc/value.h"
#include "ecs/curves.h"

static void every_kind_of_field_is_read(void **state)
{
    (void)state;
    document *doc = sample_load(
        "'a': {'thing': {'on': true, 'mode': 'fast', 'count': 3, 'size': [2, 3], 'color': '#ff000080', 'rate': 29.97,"
        "'note': 'é', 'extra': {'b': [1]}, 'home': {'name': 'h'}, 'points': [{}, {'at': [5, 6], 'name': 'p'}],"
        "'settings': {'z': 2, 'y': 1}}}");
    const thing *got = thing_of(doc, "a");
    assert_true(got->on && got->mode == 1 && got->count == 3 && got->limit == -1 && got->level == 0.5F);
    assert_true(got->size[1] == 3 && got->size[2] == 1 && got->color[0] == 1 && got->color[3] == 128 / 255.0F);
    assert_true(got->rate.num == 30000 && got->rate.den == 1001 && got->home.at[1] == 2);
    assert_string_equal(got->note, "é");
    assert_string_equal(got->extra, "{\"b\": [1]}");
    const point *points = got->points.items;
    assert_true(got->points.count == 2 && points[0].at[0] == 1 && points[1].at[0] == 5);
    assert_string_equal(points[1].name, "p");
    const setting *settings = got->settings.items;
    assert_string_equal(settings[0].key, "y");
    assert_int_equal(settings[1].level, 2);
    doc_destroy(doc);
}

static void each_way_of_typing_a_value_is_saved_as_one(void **state)
{
    (void)state;
    document *doc = sample_load("'a': {'thing': {'count': 3.0, 'mode': 'FAST', 'file': 'm\\\\a\\new.mov'},"
                                "'node': {'buddy': ''}, 'curves': {'thing/mode': [[1.0, 'Slow', 'STEP']]}}");
    assert_set(doc, "'a': {'thing': {'count': 3, 'mode': 'fast', 'file': 'm/a/new.mov'},"
                    "'node': {'buddy': null}, 'curves': {'thing/mode': [[1, 'slow', 'step']]}}");
    doc_destroy(doc);
}

static void a_problem_names_its_address_and_what_is_allowed(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"'a': {'thing': {'level': 2}}", "error: a/thing/level: must be a number from 0 to 1, not 2"},
        {"'a': {'thing': {'count': 1.5}}", "error: a/thing/count: must be a whole number from 0 to 100"},
        {"'a': {'thing': {'count': null}}", "error: a/thing/count: must be a whole"},
        {"'a': {'thing': {'on': 1}}", "error: a/thing/on: must be true or false"},
        {"'a': {'thing': {'mode': 'quick'}}", "must be one of \"slow\" or \"fast\", not \"quick\""},
        {"'a': {'thing': {'size': [1]}}", "a/thing/size: must be a list of 2 or 3 numbers"},
        {"'a': {'thing': {'size': [1, 1e39]}}", "error: a/thing/size"},
        {"'a': {'thing': {'color': [255, 0, 0]}}", "a/thing/color: must be a colour"},
        {"'a': {'thing': {'color': '#12345g'}}", "a/thing/color: must be a colour"},
        {"'a': {'thing': {'rate': '30/0'}}", "a/thing/rate: must be a rate from 1 to 1000"},
        {"'a': {'thing': {'code': 1.5}}", "a/thing/code: must be text in quotes"},
        {"'a': {'thing': {'points': [{}, {'at': 3}]}}", "error: a/thing/points[1]/at: must be"},
        {"'a': {'thing': {'settings': {'k': 10}}}", "error: a/thing/settings/k: must be"},
        {"'a': {'thing': {'count': 5, 'limit': 4}}", "error: a/thing/count: must be within the limit"},
        {"'a': {'thing': {'watch': 'a/thing/count'}}", "error: a/thing/watch: thing/count is not live"},
        {"'a': {'thing': []}", "error: a/thing: must be an object"},
        {"'a': 3", "error: a: an entity must be an object"},
        {"'a/b': {}", "cannot have a '/'"},
        {"'': {}", "cannot be empty"},
        {"'a': {'timer': {}}", "error: a/timer: this is state of a running show"},
        {"'a': {'templates': {}}", "error: a/templates: only the entity \"show\""},
        {"'a': {'square': {}, 'round': {}}",
         "error: a/round: cannot go with a/square, as an entity has only one shape"},
        {"'a': {'thing': {'code': 'x'}}, 'b': {'thing': {'code': 'x'}}",
         "b/thing/code: must be unique, but a/thing/code"},
        {"'a': {'node': {'parent': 'b'}}, 'b': {'node': {'parent': 'a'}}", "makes a cycle: a -> b -> a"},
        {"'a': {'node': {'parts': ['a']}}", "error: a/node/parts: this makes a cycle: a -> a"},
        {"'a': {'node': {'parts': ['c']}}, 'b': {'node': {'parts': ['c']}}, 'c': {}", "can have only one owner"},
        {"'a': {'curves': {'thing/count': []}}", "error: a/curves/thing/count: thing/count is not live"},
        {"'a': {'curves': {'thing/size/w': []}}", "size has no part \"w\""},
        {"'a': {'curves': {'thing/level': [[0, 2]]}}", "error: a/curves/thing/level[0]: must be a number from 0 to 1"},
        {"'a': {'curves': {'thing/level': [[0.5, 1]]}}", "(its frame): must be a whole number"},
        {"'a': {'curves': {'thing/level': [[0]]}}", "must be [frame, value] or [frame, value, ease]"},
        {"'a': {'curves': {'thing/level': [[0, 1, [2, 0, 1, 1]]]}}", "with x1 and x2 from 0 to 1"},
        {"'a': {'thing': {'levle': 1}}", "warning: a/thing/levle: unknown field; the nearest is \"level\""},
        {"'a': {'Thing': {}}", "warning: a/Thing: unknown component; the nearest is \"thing\""},
        {"'a': {'curves': {'thing/levl': []}}",
         "warning: a/curves/thing/levl: there is no field \"levl\"; the nearest"},
        {"'a': {'curves': {'thing/level': [[0, 1]]}}", "warning: a/curves: the entity has no thing"},
        {"'a': {'node': {'buddy': 'bb'}}, 'b': {'square': {}}",
         "no entity \"bb\", so it matches nothing; the nearest is \"b\""},
        {"'a': {'node': {'buddy': 'a'}}", "warning: a/node/buddy: \"a\" has no thing"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char *said = sample_problems(cases[i][0]);
        assert_contains(said, cases[i][1]);
        assert_string_equal(strchr(said, '\n'), "\n");
        free(said);
    }
}

static void owning_a_child_that_names_its_parent_is_no_cycle(void **state)
{
    (void)state;
    char *said = sample_problems("'a': {'node': {'parts': ['b']}}, 'b': {'node': {'parent': 'a'}}");
    assert_string_equal(said, "");
    free(said);
}

static void a_very_long_chain_is_checked_without_recursion(void **state)
{
    (void)state;
    text_buffer entities = {0};
    for (int i = 0; i < 30000; i++)
        text_add_format(&entities, "%s'%d': {'node': {'parent': '%d'}}", i ? "," : "", i, (i + 1) % 30000);
    char *said = sample_problems(entities.data);
    assert_contains(said, "makes a cycle");
    free(said);
    free(entities.data);
}

static void json_is_read_as_it_is_saved_and_refused_with_its_place(void **state)
{
    (void)state;
    static const char utf16[] = "\xFF\xFE[\0\"\0\xE9\0\"\0]\0";
    json_t *json = doc_json_parse(utf16, sizeof utf16 - 1, "f", NULL);
    assert_string_equal(json_string_value(json_array_get(json, 0)), "é");
    json_decref(json);
    static const char *const broken[][2] = {{"{\r\n\"a\": 1,\r\n \"a\": 2}", "f:3:4: duplicate"},
                                            {"{\"a\": 1,}", "a comma too many"},
                                            {"[\"a\\z\"]", "in a path"},
                                            {"[\"\xE9\"]", "as UTF-8"},
                                            {"// no\n{}", "no comments"},
                                            {"", "f:1:1:"}};
    for (size_t i = 0; i < COUNT_OF(broken); i++) {
        scrim_status status;
        assert_null(doc_json_parse(broken[i][0], strlen(broken[i][0]), "f", &status));
        assert_contains(status.message, broken[i][1]);
    }
}

static float level_at(const document *doc, int64_t frame, bool waiting)
{
    const scrim_world *world = doc_world(doc);
    const scrim_list *list = scrim_get(world, ecs_name_find(world, "a"), scrim_component_find(world, "curves"));
    return curve_sample(list->items, frame, waiting).floats[0];
}

static void keys_are_sorted_and_a_step_or_a_jump_waits_at_a_break(void **state)
{
    (void)state;
    document *doc =
        sample_load("'a': {'thing': {}, 'curves': {'thing/level':"
                    "[[20, 0.5], [0, 0], [10, 1], [10, 0.25, 'step'], [30, 0, [0.3, 9, 0.6, 9]], [40, 1]]}}");
    assert_no_further(level_at(doc, -5, false), 0, 0);
    assert_no_further(level_at(doc, 5, true), 0.5, 1e-6);
    assert_no_further(level_at(doc, 10, true), 1, 0);
    assert_no_further(level_at(doc, 10, false), 0.25, 0);
    assert_no_further(level_at(doc, 20, true), 0.25, 0);
    assert_no_further(level_at(doc, 20, false), 0.5, 0);
    assert_no_further(level_at(doc, 35, false), 1, 0); /* an overshoot stays in range */
    doc_destroy(doc);
}

static void a_replaced_table_keeps_values_by_name(void **state)
{
    (void)state;
    typedef struct later {
        double gain, level;
    } later;
    static const scrim_field fields[] = {SCRIM_FIELD(later, gain, .initial = "4"), SCRIM_FIELD(later, level)};
    document *doc = sample_load("'a': {'thing': {'level': 0.25, 'count': 7}}");
    scrim_component_register(
        doc_world(doc), &(scrim_component_desc)SCRIM_COMPONENT(later, .name = "thing", SCRIM_FIELDS(fields)), NULL);
    problems found = {0};
    doc_follow_tables(doc, &found);
    const later *now = (const later *)thing_of(doc, "a");
    assert_true(now->level == 0.25 && now->gain == 4);
    scrim_component_register(doc_world(doc), &thing_desc, NULL);
    doc_follow_tables(doc, &found);
    assert_int_equal(thing_of(doc, "a")->count, 7);
    problems_finish(&found);
    doc_destroy(doc);
}

static void a_table_with_a_wrong_default_is_refused(void **state)
{
    (void)state;
    static const scrim_field wrong[] = {SCRIM_FIELD(thing, level, .initial = "2", .max = 1)};
    static const scrim_field rangeless[] = {SCRIM_FIELD(thing, limit, .optional = true)};
    scrim_world *world = scrim_world_create();
    scrim_status status;
    scrim_component_desc desc = SCRIM_COMPONENT(thing, .name = "t", SCRIM_FIELDS(wrong));
    assert_int_equal(scrim_component_register(world, &desc, &status).id, 0);
    assert_contains(status.message, "the default of t/level: must be");
    desc.fields = rangeless;
    assert_int_equal(scrim_component_register(world, &desc, &status).id, 0);
    assert_contains(status.message, "needs a range");
    scrim_world_destroy(world);
}

static void a_field_of_a_bare_world_is_set_from_json(void **state)
{
    (void)state;
    scrim_world *world = scrim_world_create();
    scrim_component type = scrim_component_register(world, &thing_desc, NULL);
    scrim_entity entity = scrim_entity_create(world, type);
    const thing *value = scrim_add(world, entity, type);
    assert_true(scrim_set_field(world, entity, type, "note", "\"hello\"", NULL));
    assert_true(scrim_set_field(world, entity, type, "count", "5", NULL));
    assert_false(scrim_set_field(world, entity, type, "limit", "4", NULL));
    assert_false(scrim_set_field(world, entity, type, "points", "[{}, 3]", NULL));
    assert_string_equal(value->note, "hello");
    assert_true(value->level == 0.5F && value->limit == -1 && value->points.count == 0);
    scrim_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_field_is_read),
        cmocka_unit_test(each_way_of_typing_a_value_is_saved_as_one),
        cmocka_unit_test(a_problem_names_its_address_and_what_is_allowed),
        cmocka_unit_test(owning_a_child_that_names_its_parent_is_no_cycle),
        cmocka_unit_test(a_very_long_chain_is_checked_without_recursion),
        cmocka_unit_test(json_is_read_as_it_is_saved_and_refused_with_its_place),
        cmocka_unit_test(keys_are_sorted_and_a_step_or_a_jump_waits_at_a_break),
        cmocka_unit_test(a_replaced_table_keeps_values_by_name),
        cmocka_unit_test(a_table_with_a_wrong_default_is_refused),
        cmocka_unit_test(a_field_of_a_bare_world_is_set_from_json),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
