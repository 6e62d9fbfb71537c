#include "sample.h"

#include <unistd.h>

#include "base/file.h"
#include "doc/declared.h"
#include "doc/store.h"
#include "storage/journal.h"

typedef struct opened {
    document *doc;
    store *file;
    char *said;
} opened;

static opened open_as(const file_format *known)
{
    opened self = {sample_create(&(doc_desc){.format = known})};
    problems found = {0};
    self.file = store_open(self.doc, "a.scrim", &found);
    self.said = problems_text(&found);
    return self;
}

static void close_show(opened *self)
{
    store_close(self->file);
    doc_destroy(self->doc);
    free(self->said);
}

static void write_show(const char *entities)
{
    char *text = text_format("{'scrim': 1, 'entities': {%s}}", entities), *quoted = requoted(text);
    assert_true(file_replace("a.scrim", quoted, strlen(quoted), NULL));
    free(quoted);
    free(text);
}

static text_buffer read_file(const char *path)
{
    text_buffer text = {0};
    assert_true(file_read(path, 1 << 20, &text, NULL));
    return text;
}

/* Leaves two unsaved edits. */
static void edit_twice(void)
{
    write_show("'a': {'thing': {}}");
    opened show = open_as(NULL);
    sample_edit(show.doc, "'a': {'thing': {'count': 1}}");
    sample_edit(show.doc, "'b': {}");
    close_show(&show);
}

static void a_journal_cut_anywhere_gives_the_edits_before_the_cut(void **state)
{
    (void)state;
    edit_twice();
    text_buffer whole = read_file("a.scrim.journal");
    size_t first_end = (size_t)(strchr(strchr(whole.data, '\n') + 1, '\n') - whole.data);
    for (size_t size = 0; size <= whole.size; size += size + 3 < first_end ? 3 : 1) {
        assert_true(file_replace("a.scrim.journal", whole.data, size, NULL));
        opened show = open_as(NULL);
        assert_int_equal(thing_of(show.doc, "a")->count, size >= first_end);
        assert_int_equal(json_object_size(doc_entities(show.doc)), size >= whole.size - 1 ? 2 : 1);
        sample_edit(show.doc, "'later': {}");
        close_show(&show);
        show = open_as(NULL);
        assert_non_null(json_object_get(doc_entities(show.doc), "later"));
        close_show(&show);
    }
    free(whole.data);
}

static void a_damaged_line_loses_only_itself_and_the_journal_is_kept(void **state)
{
    (void)state;
    edit_twice();
    text_buffer text = read_file("a.scrim.journal");
    *strstr(text.data, "count") = 'm';
    assert_true(file_replace("a.scrim.journal", text.data, text.size, NULL));
    opened show = open_as(NULL);
    assert_set(show.doc, "'a': {'thing': {}}, 'b': {}");
    assert_contains(show.said, "damaged");
    assert_true(file_stamp_of("a.scrim.backups/000001.journal").exists);
    close_show(&show);
    free(text.data);
}

static void a_crash_on_either_side_of_replacing_the_file_replays_nothing_twice(void **state)
{
    (void)state;
    static const char before[] = "{\"scrim\": 1, \"entities\": {\"a\": {}}}";
    static const char after[] = "{\"scrim\": 1, \"entities\": {\"a\": {\"thing\": {}}, \"b\": {}}}";
    for (int replaced = 0; replaced < 2; replaced++) {
        write_text("a.scrim", replaced ? after : before);
        journal log = {journal_path_for("a.scrim"), 1, text_hash(before)};
        json_t *steps = sample_json("[['rename', 'a', 'b'], ['create', 'a', {'thing': {}}]]");
        assert_true(journal_add(&log, steps, NULL) && journal_announce_save(&log, text_hash(after), NULL));
        json_decref(steps);
        journal_finish(&log);
        opened show = open_as(NULL);
        assert_set(show.doc, "'a': {'thing': {}}, 'b': {}");
        assert_null(strstr(show.said, "warning"));
        close_show(&show);
    }
}

static void unsaved_edits_lie_over_a_file_that_changed_meanwhile(void **state)
{
    (void)state;
    edit_twice();
    write_show("'a': {'thing': {'level': 1}}, 'typed': {}");
    opened show = open_as(NULL);
    assert_set(show.doc, "'a': {'thing': {'count': 1, 'level': 1}}, 'b': {}, 'typed': {}");
    assert_contains(show.said, "recovered 2 unsaved edits");
    assert_contains(show.said, "has changed since");
    close_show(&show);

    write_show("'a': {'thing': {'limit': 0}}");
    show = open_as(NULL);
    assert_set(show.doc, "'a': {'thing': {'limit': 0}}, 'b': {}");
    assert_contains(show.said, "a/thing/count: must be within the limit. The journal is kept as");
    close_show(&show);
    show = open_as(NULL);
    assert_set(show.doc, "'a': {'thing': {'limit': 0}}, 'b': {}");
    close_show(&show);
}

static void edits_that_make_room_for_each_other_outlast_one_that_no_longer_fits(void **state)
{
    (void)state;
    enum { COUNT = 8 };
    text_buffer codes[2] = {0};
    for (int i = 0; i < 2 * COUNT; i++)
        text_add_format(&codes[i % 2], "'q%d': {'thing': {'code': '%d'}}, ", i / 2, i / 2 + i % 2);
    char *before = text_format("%s'a': {'thing': {}}", codes[0].data);
    char *edit = text_format("%s'a': {'thing': {'count': 1}}", codes[1].data);
    char *typed = text_format("%s'a': {'thing': {'limit': 0}}", codes[0].data);
    char *wanted = text_format("%s'a': {'thing': {'limit': 0}}", codes[1].data);
    write_show(before);
    opened show = open_as(NULL);
    sample_edit(show.doc, edit);
    close_show(&show);
    write_show(typed);
    show = open_as(NULL);
    assert_set(show.doc, wanted);
    close_show(&show);
    char *texts[] = {codes[0].data, codes[1].data, before, edit, typed, wanted};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        free(texts[i]);
}

static void a_broken_file_leaves_its_journal_alone(void **state)
{
    (void)state;
    edit_twice();
    write_text("a.scrim", "{");
    opened show = open_as(NULL);
    assert_null(show.file);
    close_show(&show);
    write_show("'a': {'thing': {}}");
    show = open_as(NULL);
    assert_int_equal(thing_of(show.doc, "a")->count, 1);
    close_show(&show);
}

static void a_journal_that_is_taken_away_comes_back_whole_with_the_next_edit(void **state)
{
    (void)state;
    enum { REMOVED, REPLACED, EMPTIED, WAYS };
    for (int way = 0; way < WAYS; way++) {
        file_remove("a.scrim.journal");
        edit_twice();
        opened show = open_as(NULL);
        sample_edit(show.doc, "'c': {}");
        if (way == REMOVED)
            file_remove("a.scrim.journal");
        else
            assert_true(way == REPLACED ? file_replace("a.scrim.journal", "", 0, NULL)
                                        : truncate("a.scrim.journal", 0) == 0);
        sample_edit(show.doc, "'d': {}");
        close_show(&show);
        show = open_as(NULL);
        assert_set(show.doc, "'a': {'thing': {'count': 1}}, 'b': {}, 'c': {}, 'd': {}");
        assert_null(strstr(show.said, "warning"));
        close_show(&show);
    }
}

static void a_journal_that_is_taken_away_comes_back_at_the_exit(void **state)
{
    (void)state;
    edit_twice();
    opened show = open_as(NULL);
    file_remove("a.scrim.journal");
    close_show(&show);
    show = open_as(NULL);
    assert_set(show.doc, "'a': {'thing': {'count': 1}}, 'b': {}");
    close_show(&show);
}

static void a_journal_that_is_never_saved_stays_small(void **state)
{
    (void)state;
    enum { NOTE_BYTES = 1 << 20, EDITS = 14 };
    edit_twice();
    opened show = open_as(NULL);
    for (int i = 1; i <= EDITS; i++) {
        char *merge = text_format("'a': {'thing': {'note': '%*d', 'count': %d}}", NOTE_BYTES, i, i);
        sample_edit(show.doc, merge);
        free(merge);
        assert_true(file_stamp_of("a.scrim.journal").size < 6 * NOTE_BYTES);
    }
    char *before = sample_state(show.doc);
    close_show(&show);
    show = open_as(NULL);
    char *after = sample_state(show.doc);
    assert_true(text_equal(before, after));
    free(before);
    free(after);
    close_show(&show);
}

static void an_edit_cannot_declare_a_table_that_the_show_would_not_load_with(void **state)
{
    (void)state;
    document *doc = sample_create(NULL);
    doc_allow_declarations(doc);
    sample_edit(doc, "'a': {'fog': {'depth': 'thick'}}");
    scrim_status status;
    const char *table = "'show': {'declared': {'fog': {'fields': {'depth': {'type': 'number'}}}}}";
    assert_false(sample_try(doc, table, (patch){0}, &status));
    assert_contains(status.message, "a/fog/depth: must be a number");
    sample_edit(doc, "'a': {'fog': {'depth': 2}}");
    sample_edit(doc, table);
    doc_destroy(doc);
}

static void count_entry(void *context, const char *name)
{
    (void)name;
    ++*(int *)context;
}

static void saves_keep_the_last_twenty_versions(void **state)
{
    (void)state;
    write_show("");
    opened show = open_as(NULL);
    for (int i = 1; i <= 25; i++) {
        char *merge = text_format("'a': {'thing': {'count': %d}}", i);
        sample_edit(show.doc, merge);
        free(merge);
        for (int again = 0; again < 2; again++)
            assert_true(store_save(show.file, &(problems){0}, NULL));
    }
    int count = 0;
    assert_true(folder_list("a.scrim.backups", count_entry, &count, NULL));
    assert_int_equal(count, 20);
    text_buffer newest = read_file("a.scrim.backups/000025.scrim");
    assert_contains(newest.data, "\"count\": 24");
    free(newest.data);
    close_show(&show);
    assert_false(file_stamp_of("a.scrim.journal").exists || file_stamp_of("a.scrim.lock").exists);
}

static void a_second_opening_is_refused_under_any_name(void **state)
{
    (void)state;
    write_show("");
    opened show = open_as(NULL);
    assert_int_equal(symlink("a.scrim", "link.scrim"), 0);
    document *other = sample_create(NULL);
    problems found = {0};
    assert_null(store_open(other, "link.scrim", &found));
    assert_contains(found.list.items[0].text, "already open");
    problems_finish(&found);
    doc_destroy(other);
    close_show(&show);
}

/* In the made-up version 2, `thing/amount` became `thing/count`. */
static json_t *amount_to_count(const char *id, json_t *components)
{
    (void)id;
    json_t *next = json_deep_copy(components), *fields = json_object_get(next, "thing");
    json_object_set(fields, "count", json_object_get(fields, "amount"));
    json_object_del(fields, "amount");
    return next;
}

static void an_old_show_its_journal_and_its_templates_are_migrated(void **state)
{
    (void)state;
    write_text("t.json", "{\"scrim\": 1, \"templates\": {\"t\": {\"thing\": {\"amount\": 3}}}}");
    write_show("'show': {'templates': {'files': ['t.json']}}, 'a': {'thing': {'amount': 1}},"
               "'b': {'thing': {'amount': 1}}, 'c': {'from': {'template': 't'}}");
    opened show = open_as(NULL);
    sample_edit(show.doc, "'b': {'thing': {'amount': 2}}");
    close_show(&show);

    static format_migration *const migrations[] = {amount_to_count};
    static const file_format second = {2, migrations};
    for (int opening = 0; opening < 3; opening++) {
        show = open_as(&second);
        assert_null(strstr(show.said, "warning"));
        assert_true(thing_of(show.doc, "a")->count == 1 && thing_of(show.doc, "b")->count == 2 &&
                    thing_of(show.doc, "c")->count == 3);
        assert_true(opening != 1 || store_save(show.file, &(problems){0}, NULL));
        close_show(&show);
        show = open_as(NULL);
        assert_contains(show.said, "from a newer Scrim");
        close_show(&show);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(a_journal_cut_anywhere_gives_the_edits_before_the_cut),
        scratch_test(a_damaged_line_loses_only_itself_and_the_journal_is_kept),
        scratch_test(a_crash_on_either_side_of_replacing_the_file_replays_nothing_twice),
        scratch_test(unsaved_edits_lie_over_a_file_that_changed_meanwhile),
        scratch_test(edits_that_make_room_for_each_other_outlast_one_that_no_longer_fits),
        scratch_test(a_broken_file_leaves_its_journal_alone),
        scratch_test(a_journal_that_is_taken_away_comes_back_whole_with_the_next_edit),
        scratch_test(a_journal_that_is_taken_away_comes_back_at_the_exit),
        scratch_test(a_journal_that_is_never_saved_stays_small),
        scratch_test(an_edit_cannot_declare_a_table_that_the_show_would_not_load_with),
        scratch_test(saves_keep_the_last_twenty_versions),
        scratch_test(a_second_opening_is_refused_under_any_name),
        scratch_test(an_old_show_its_journal_and_its_templates_are_migrated),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
