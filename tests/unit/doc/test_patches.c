#include "sample.h"

static void by(document *doc, const char *author, const char *merge)
{
    assert_true(sample_try(doc, merge, (patch){.author = author}, NULL));
}

static void drag(document *doc, const char *author, const char *merge)
{
    assert_true(sample_try(doc, merge, (patch){.author = author, .transient = true}, NULL));
}

static void a_merge_patch_merges_records_and_replaces_lists(void **state)
{
    (void)state;
    document *doc =
        sample_load("'a': {'thing': {'count': 1, 'home': {'name': 'h'}, 'points': [{}, {}]}, 'x': {'y': 1}}");
    sample_edit(doc, "'a': {'thing': {'count': null, 'home': {'at': [3, 4]}, 'points': [{}]}, 'x': null}, 'gone': null,"
                     "'b': {'thing': {'level': null}}");
    assert_set(doc, "'a': {'thing': {'home': {'at': [3, 4], 'name': 'h'}, 'points': [{}]}}, 'b': {'thing': {}}");
    doc_destroy(doc);
}

static void each_author_undoes_only_their_own(void **state)
{
    (void)state;
    document *doc = sample_load("'a': {}");
    by(doc, "left", "'a': {'thing': {'count': 1}}");
    by(doc, "right", "'a': {'thing': {'level': 1}}");
    assert_true(doc_undo(doc, "left", NULL));
    assert_set(doc, "'a': {'thing': {'level': 1}}");
    assert_false(doc_undo(doc, "left", NULL));
    assert_true(doc_redo(doc, "left", NULL));
    assert_true(doc_undo(doc, "right", NULL));
    assert_set(doc, "'a': {'thing': {'count': 1}}");
    by(doc, "right", "'a': null");
    assert_false(doc_redo(doc, "right", NULL));
    assert_true(doc_undo(doc, "left", NULL));
    assert_set(doc, "");
    doc_destroy(doc);
}

static void an_undo_that_no_longer_fits_is_refused_and_skipped(void **state)
{
    (void)state;
    document *doc = sample_load("'a': {'thing': {'count': 9}}");
    by(doc, "left", "'b': {}");
    by(doc, "left", "'a': {'thing': {'count': 1}}");
    by(doc, "right", "'a': {'thing': {'limit': 2}}");
    scrim_status status;
    assert_false(doc_undo(doc, "left", &status));
    assert_contains(status.message, "a/thing/count");
    assert_true(doc_undo(doc, "left", NULL));
    assert_set(doc, "'a': {'thing': {'count': 1, 'limit': 2}}");
    doc_destroy(doc);
}

static void only_the_last_ten_thousand_steps_can_be_undone(void **state)
{
    (void)state;
    enum { MOST = 10000 };
    document *doc = sample_load("'a': {'thing': {}}");
    for (int i = 0; i <= MOST; i++)
        sample_edit(doc, i % 2 ? "'a': {'thing': {'count': 2}}" : "'a': {'thing': {'count': 1}}");
    int undone = 0;
    while (doc_undo(doc, NULL, NULL))
        undone++;
    assert_int_equal(undone, MOST);
    assert_int_equal(thing_of(doc, "a")->count, 1);
    doc_destroy(doc);
}

static void a_group_is_undone_at_once(void **state)
{
    (void)state;
    document *doc = sample_load("");
    assert_true(sample_try(doc, "'a': {}", (patch){.group = "1"}, NULL));
    assert_true(sample_try(doc, "'b': {'thing': {'count': 1}}", (patch){.group = "2"}, NULL));
    assert_true(sample_try(doc, "'b': {'thing': {'count': 2}}", (patch){.group = "2"}, NULL));
    assert_true(doc_undo(doc, NULL, NULL));
    assert_set(doc, "'a': {}");
    assert_true(doc_redo(doc, NULL, NULL));
    assert_int_equal(thing_of(doc, "b")->count, 2);
    doc_destroy(doc);
}

static void a_reference_finds_an_entity_that_comes_later_or_comes_back(void **state)
{
    (void)state;
    document *doc = sample_load("'a': {'node': {'buddy': 'b'}}");
    scrim_component type = scrim_component_find(doc_world(doc), "thing");
    assert_null(scrim_get(doc_world(doc), node_of(doc, "a")->buddy, type));
    sample_edit(doc, "'b': {'square': {}}");
    assert_ptr_equal(scrim_get(doc_world(doc), node_of(doc, "a")->buddy, type), thing_of(doc, "b"));
    sample_edit(doc, "'b': null");
    assert_null(scrim_get(doc_world(doc), node_of(doc, "a")->buddy, type));
    assert_true(doc_undo(doc, NULL, NULL));
    assert_non_null(scrim_get(doc_world(doc), node_of(doc, "a")->buddy, type));
    sample_edit(doc, "'a': null, 'b': null");
    assert_int_equal(scrim_component_count(doc_world(doc), (scrim_component){0}), 1);
    doc_destroy(doc);
}

#define FAMILY                                                                                            \
    "'a': {'node': {'parts': ['p', 'q'], 'buddy': 'shared'}, 'thing': {'code': '5', 'file': 'm/a.mov'}}," \
    "'p': {'node': {'parts': ['deep']}, 'thing': {'watch': 'a/thing/level'}}, 'q': {}, 'deep': {},"       \
    "'shared': {'thing': {}}"

static void what_is_owned_goes_with_its_owner_and_what_is_shared_stays(void **state)
{
    (void)state;
    document *doc = sample_load(FAMILY);
    sample_edit(doc, "'a': {'node': {'parts': ['p']}}");
    assert_null(json_object_get(doc_entities(doc), "q"));
    sample_edit(doc, "'a': null");
    assert_set(doc, "'shared': {'thing': {}}");
    assert_true(doc_undo(doc, NULL, NULL) && doc_undo(doc, NULL, NULL));
    assert_set(doc, FAMILY);
    doc_destroy(doc);
}

static void a_part_can_move_to_another_owner(void **state)
{
    (void)state;
    document *doc = sample_load(FAMILY);
    sample_edit(doc, "'a': null, 'heir': {'node': {'parts': ['p']}}");
    assert_non_null(json_object_get(doc_entities(doc), "deep"));
    doc_destroy(doc);
}

static void a_rename_follows_references_and_addresses_and_keeps_the_handle(void **state)
{
    (void)state;
    document *doc = sample_load("'a': {'node': {'buddy': 'a'}, 'thing': {'note': 'a'}},"
                                "'b': {'thing': {'watch': 'a/thing/level'}, 'node': {'buddy': 'z', 'parts': ['a']}}");
    scrim_entity handle = ecs_name_find(doc_world(doc), "a");
    json_t *steps = json_array();
    assert_true(doc_rename_steps(doc, "a", "z", steps, NULL));
    sample_apply(doc, steps);
    assert_set(doc, "'z': {'node': {'buddy': 'z'}, 'thing': {'note': 'a'}},"
                    "'b': {'thing': {'watch': 'z/thing/level'}, 'node': {'buddy': 'z', 'parts': ['z']}}");
    assert_int_equal(ecs_name_find(doc_world(doc), "z").bits, handle.bits);
    assert_int_equal(node_of(doc, "b")->buddy.bits, handle.bits);
    doc_destroy(doc);
}

static void paste(document *into, const document *from)
{
    json_t *ids = sample_json("['a']"), *clipboard = doc_copy(from, ids, NULL), *steps = json_array();
    json_decref(doc_paste_steps(into, clipboard, steps, NULL));
    sample_apply(into, steps);
    json_decref(clipboard);
    json_decref(ids);
}

static void a_copy_has_its_own_parts_and_shares_the_rest(void **state)
{
    (void)state;
    document *doc = sample_load(FAMILY);
    paste(doc, doc);
    assert_set(
        doc, FAMILY
        ", 'a-2': {'node': {'parts': ['p-2', 'q-2'], 'buddy': 'shared'}, 'thing': {'code': '5.1', 'file': 'm/a.mov'}},"
        "'p-2': {'node': {'parts': ['deep-2']}, 'thing': {'watch': 'a-2/thing/level'}}, 'q-2': {}, 'deep-2': {}");
    doc_destroy(doc);
}

static void pasting_into_another_show_keeps_files_and_template_values(void **state)
{
    (void)state;
    write_text("t.json", "{\"scrim\": 1, \"templates\": {\"t\": {\"thing\": {\"count\": 4, \"file\": \"m/a.mov\"}}}}");
    document *from = sample_load("'show': {'templates': {'files': ['t.json']}}, 'a': {'from': {'template': 't'}}");
    document *into = sample_create(&(doc_desc){.folder = "tour"});
    paste(into, from);
    assert_set(into, "'a': {'thing': {'count': 4, 'file': '../m/a.mov'}}");
    paste(from, from);
    assert_int_equal(json_object_size(json_object_get(doc_entities(from), "a-2")), 1);
    doc_destroy(from);
    doc_destroy(into);
}

static bool count_record(void *context, const json_t *steps, scrim_status *status)
{
    (void)steps;
    return ++*(int *)context < 3 || status_fail(status, "full");
}

static void a_drag_is_seen_but_only_its_end_is_recorded_and_undone(void **state)
{
    (void)state;
    int records = 0;
    document *doc = sample_load("'a': {'thing': {}}");
    doc_set_recorder(doc, (doc_recorder){count_record, &records});
    drag(doc, "hand", "'a': {'thing': {'level': 0.1}}");
    drag(doc, "hand", "'a': {'thing': {'level': 0.25, 'on': true}}");
    assert_false(sample_try(doc, "'a': {'thing': {'level': 9}}", (patch){.author = "hand", .transient = true}, NULL));
    by(doc, "other", "'a': {'thing': {'count': 2}}");
    assert_true(thing_of(doc, "a")->level == 0.25F && thing_of(doc, "a")->count == 2);
    by(doc, "hand", "'a': {'thing': {'level': 1}}");
    assert_true(thing_of(doc, "a")->level == 1 && !thing_of(doc, "a")->on);
    assert_int_equal(records, 2);
    assert_false(sample_try(doc, "'a': null", (patch){0}, NULL));
    assert_set(doc, "'a': {'thing': {'count': 2, 'level': 1}}");
    doc_destroy(doc);
}

static void transient_entities_go_with_their_author_and_hide_no_error(void **state)
{
    (void)state;
    document *doc = sample_load("'a': {'thing': {'limit': 1}}, 'b': {'thing': {}}");
    drag(doc, "peer", "'camera': {'thing': {'count': 3}}, 'a': {'thing': {'limit': 50}}, 'b': {'thing': {'on': true}}");
    assert_int_equal(thing_of(doc, "camera")->count, 3);
    assert_false(sample_try(doc, "'a': {'thing': {'count': 20}}", (patch){0}, NULL));
    assert_false(sample_try(doc, "'a': null", (patch){.author = "peer", .transient = true}, NULL));
    assert_int_equal(thing_of(doc, "a")->limit, 50);
    sample_edit(doc, "'b': null");
    assert_null(thing_of(doc, "b"));
    doc_drop_transient(doc, "peer");
    assert_null(thing_of(doc, "camera"));
    assert_int_equal(thing_of(doc, "a")->limit, 1);
    doc_destroy(doc);
}

static void write_templates(const char *inside)
{
    static int writes; /* so that the size differs, however coarse the clock is */
    char *text = text_format("{'scrim': 1, 'templates': {%s}}%*s", inside, 100 * ++writes, ""),
         *quoted = requoted(text);
    write_text("t.json", quoted);
    free(quoted);
    free(text);
}

static void a_reloaded_template_keeps_overrides_and_a_broken_one_changes_nothing(void **state)
{
    (void)state;
    write_templates("'base': {'thing': {'count': 1, 'level': 0}}, 't': {'from': {'template': 'base'}, 'square': {}}");
    document *doc = sample_load("'show': {'templates': {'files': ['t.json']}},"
                                "'a': {'from': {'template': 't'}, 'thing': {'level': 1, 'limit': 5}}");
    problems found = {0};
    assert_false(doc_follow_templates(doc, &found));
    write_templates("'t': {'thing': {'count': 2, 'level': 0.5}}");
    assert_true(doc_follow_templates(doc, &found) && !found.errors);
    assert_true(thing_of(doc, "a")->count == 2 && thing_of(doc, "a")->level == 1);

    static const char *const broken[][2] = {{"'t': {,}", "t.json:1:"},
                                            {"'t': {'thing': {'count': 'x'}}", "t.json: t/thing/count"},
                                            {"'t': {'thing': {'count': 6}}", "a/thing/count"},
                                            {"'t': {'timer': {}}", "a template cannot have this"},
                                            {"'t': {'templates': {}}", "show-wide"},
                                            {"'t': {'from': {'template': 't'}}", "cycle"}};
    for (size_t i = 0; i < COUNT_OF(broken); i++) {
        write_templates(broken[i][0]);
        assert_true(doc_follow_templates(doc, &found));
        char *said = problems_text(&found);
        assert_contains(said, broken[i][1]);
        free(said);
        assert_int_equal(thing_of(doc, "a")->count, 2);
    }
    sample_edit(doc, "'a': {'thing': {'level': null}}, 'b': {'from': {'template': 't'}}");
    assert_true(thing_of(doc, "a")->level == 0.5F && thing_of(doc, "b")->count == 2);
    assert_false(sample_try(doc, "'show': {'templates': {'files': ['missing.json']}}", (patch){0}, NULL));
    assert_int_equal(thing_of(doc, "b")->count, 2);
    doc_destroy(doc);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_merge_patch_merges_records_and_replaces_lists),
        cmocka_unit_test(each_author_undoes_only_their_own),
        cmocka_unit_test(an_undo_that_no_longer_fits_is_refused_and_skipped),
        cmocka_unit_test(only_the_last_ten_thousand_steps_can_be_undone),
        cmocka_unit_test(a_group_is_undone_at_once),
        cmocka_unit_test(a_reference_finds_an_entity_that_comes_later_or_comes_back),
        cmocka_unit_test(what_is_owned_goes_with_its_owner_and_what_is_shared_stays),
        cmocka_unit_test(a_part_can_move_to_another_owner),
        cmocka_unit_test(a_rename_follows_references_and_addresses_and_keeps_the_handle),
        cmocka_unit_test(a_copy_has_its_own_parts_and_shares_the_rest),
        scratch_test(pasting_into_another_show_keeps_files_and_template_values),
        cmocka_unit_test(a_drag_is_seen_but_only_its_end_is_recorded_and_undone),
        cmocka_unit_test(transient_entities_go_with_their_author_and_hide_no_error),
        scratch_test(a_reloaded_template_keeps_overrides_and_a_broken_one_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
