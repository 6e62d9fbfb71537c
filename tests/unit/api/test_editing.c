#include "host.h"

#include "base/file.h"
#include "base/memory.h"

#define HOW(...) (&(scrim_edit_desc){.size = sizeof(scrim_edit_desc), __VA_ARGS__})
#define OPEN(status, ...) scrim_show_open(&(scrim_show_desc){.size = sizeof(scrim_show_desc), __VA_ARGS__}, status)

static void each_author_undoes_their_own_edits(void **state)
{
    (void)state;
    scrim_show *show = host_open((scrim_show_desc){0});
    host_edit(show, "merge", "{'a': {'solid': {}}}", HOW(.author = "one"));
    host_edit(show, "merge", "{'a': {'blend': {'z': 1}}}", HOW(.author = "one", .group = "drag"));
    host_edit(show, "merge", "{'a': {'blend': {'z': 2}}}", HOW(.author = "one", .group = "drag"));
    host_edit(show, "merge", "{'a': {'layer': {'track': 3}}}", NULL);
    host_edit(show, "undo", NULL, HOW(.author = "one"));
    assert_reads(show, "set", "a", "{'layer': {'track': 3}, 'solid': {}}");
    host_edit(show, "undo", NULL, NULL);
    host_edit(show, "redo", NULL, HOW(.author = "one"));
    assert_reads(show, "set", "a", "{'blend': {'z': 2}, 'solid': {}}");
    assert_contains(scrim_show_read(show, "entities", "a", NULL), "\"opacity\": 1");
    assert_reads(show, "set", "show", "{}");
    scrim_show_close(show);
}

static void a_transient_edit_is_drawn_but_not_kept(void **state)
{
    (void)state;
    scrim_show *show = host_open((scrim_show_desc){0});
    host_edit(show, "merge", "{'a': {'solid': {}}}", NULL);
    host_edit(show, "merge", "{'a': {'solid': {'color': '#00ff00'}}}", HOW(.transient = true));
    host_do(show, "play", NULL);
    assert_int_equal(host_pixel(show), 0x00ff00ff);
    assert_reads(show, "set", "a", "{'solid': {}}");
    host_edit(show, "drop_transient", NULL, NULL);
    scrim_show_tick(show, NULL);
    assert_int_equal(host_pixel(show), 0xffffffff);
    scrim_show_close(show);
}

static void a_reply_can_be_the_next_edit(void **state)
{
    (void)state;
    scrim_show *from = host_open((scrim_show_desc){0}), *to = host_open((scrim_show_desc){0});
    host_edit(from, "merge", "{'a': {'solid': {}, 'layer': {'duration': 10}}}", NULL);
    assert_contains(host_edit(from, "split", "{'id': 'a', 'frame': 4}", NULL), "\"ids\": {\"a\": ");
    const char *copied = host_edit(from, "copy", "{'ids': ['a']}", NULL);
    assert_non_null(scrim_show_edit(to, "paste", copied, NULL, NULL));
    assert_non_null(scrim_show_edit(from, "paste", copied, NULL, NULL));
    assert_contains(scrim_show_read(to, "set", "a", NULL), "\"duration\": 4");
    scrim_show_close(from);
    scrim_show_close(to);
}

static void a_show_on_disk_is_locked_journalled_and_saved(void **state)
{
    (void)state;
    scrim_show *show = OPEN(NULL, .path = "a.scrim", .mode = SCRIM_OPEN_CREATE);
    assert_refused(OPEN(&status, .path = "a.scrim", .mode = SCRIM_OPEN_CREATE), "a.scrim");
    assert_refused(OPEN(&status, .path = "a.scrim", .mode = SCRIM_OPEN_EDIT), "already open");
    host_edit(show, "merge", "{'a': {'solid': {}}}", NULL);
    scrim_show_close(show);

    show = OPEN(NULL, .path = "a.scrim", .mode = SCRIM_OPEN_EDIT);
    assert_non_null(scrim_show_next_warning(show));
    assert_reads(show, "set", NULL, "{'a': {'solid': {}}}");
    assert_true(scrim_show_save(show, NULL));

    scrim_show *reader = OPEN(NULL, .path = "a.scrim");
    host_edit(reader, "delete", "{'ids': ['a']}", NULL);
    assert_refused(scrim_show_save(reader, &status), "not open for editing");
    text_buffer saved = {0};
    assert_true(file_read("a.scrim", 1000, &saved, NULL));
    assert_string_equal(saved.data, scrim_show_read(show, "file", NULL, NULL));
    free(saved.data);
    scrim_show_close(reader);
    scrim_show_close(show);
}

static void warnings_come_once_each_in_order(void **state)
{
    (void)state;
    write_text("a.scrim",
               "{\"scrim\": 1, \"entities\": {\"a\": {\"soild\": {}}, \"b\": {\"clip\": {\"media\": \"gone.mov\"}}}}");
    scrim_show *show = OPEN(NULL, .path = "a.scrim");
    host_edit(show, "merge", "{'b': {'route': {'to': 'nowhere'}}}", NULL);
    for (const char *const *part = SCRIM_NAMES("a/soild", "gone.mov", "nowhere"); *part; part++) {
        const char *warning = scrim_show_next_warning(show);
        assert_non_null(warning);
        assert_contains(warning, *part);
    }
    assert_null(scrim_show_next_warning(show));
    scrim_show_close(show);
}

static void a_show_that_cannot_be_opened_says_why(void **state)
{
    (void)state;
    write_text("broken.scrim", "{");
    write_text("wrong.scrim", "{\"scrim\": 1, \"entities\": {\"a\": {\"blend\": {\"opacity\": 2}}}}");
    assert_refused(scrim_show_open(NULL, &status), "descriptor is null");
    assert_refused(scrim_show_open(&(scrim_show_desc){0}, &status), "set `size`");
    assert_refused(OPEN(&status, .path = "gone.scrim"), "gone.scrim");
    assert_refused(OPEN(&status, .path = "broken.scrim"), "broken.scrim:1:");
    assert_refused(OPEN(&status, .path = "wrong.scrim"), "a/blend/opacity");
    assert_refused(OPEN(&status, .mode = 3), "no mode 3");
    assert_refused(OPEN(&status, .mode = SCRIM_OPEN_EDIT), "needs a path");
    assert_refused(OPEN(&status, .threads = -1), "threads must be");
    assert_refused(OPEN(&status, .backend = "metal"), "auto, cpu or gl");
    assert_refused(OPEN(&status, .plugins = SCRIM_NAMES("gone.so")), "plugin gone.so");
    assert_null(OPEN(NULL, .path = "wrong.scrim"));
}

static void a_descriptor_may_be_older_or_newer(void **state)
{
    (void)state;
    struct {
        scrim_show_desc desc;
        int64_t added;
    } newer = {{.size = sizeof newer}, 1};
    assert_refused(scrim_show_open(&newer.desc, &status), "newer Scrim");
    newer.added = 0;
    scrim_show_desc older = {.size = offsetof(scrim_show_desc, mode), .mode = 99};
    scrim_show *shows[] = {scrim_show_open(&newer.desc, NULL), scrim_show_open(&older, NULL)};
    for (size_t i = 0; i < COUNT_OF(shows); i++) {
        assert_non_null(shows[i]);
        scrim_show_close(shows[i]);
    }
}

static void a_wrong_edit_or_read_changes_nothing(void **state)
{
    (void)state;
    scrim_show *show = host_open((scrim_show_desc){0});
    assert_refused(scrim_show_edit(show, NULL, NULL, NULL, &status), "there is no edit");
    assert_refused(scrim_show_edit(show, "merge", NULL, NULL, &status), "needs JSON");
    assert_refused(scrim_show_edit(show, "merge", "{", NULL, &status), "merge:1:");
    assert_refused(scrim_show_edit(show, "merge", "[]", NULL, &status), "object");
    assert_refused(scrim_show_edit(show, "delete", "3", NULL, &status), "ids");
    assert_refused(scrim_show_edit(show, "delete", "{\"ids\": [\"x\"]}", NULL, &status), "no entity \"x\"");
    assert_refused(scrim_show_edit(show, "undo", "{}", NULL, &status), "takes no JSON");
    assert_refused(scrim_show_edit(show, "undo", NULL, NULL, &status), "undo");
    assert_refused(scrim_show_edit(show, "merge", "{}", HOW(.author = "\xff"), &status), "UTF-8");
    assert_refused(scrim_show_edit(show, "merge", "{}", &(scrim_edit_desc){0}, &status), "set `size`");
    assert_refused(scrim_show_read(show, NULL, NULL, &status), "to read");
    assert_refused(scrim_show_read(show, "entities", "x", &status), "no entity \"x\"");
    assert_refused(scrim_show_read(show, "status", "wall", &status), "no timeline");
    assert_refused(scrim_show_read(show, "schema", "wall", &status), "takes no id");
    assert_reads(show, "set", NULL, "{'wall': {'screen': {'resolution': [4, 2]}}}");
    scrim_show_close(show);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_author_undoes_their_own_edits),
        cmocka_unit_test(a_transient_edit_is_drawn_but_not_kept),
        cmocka_unit_test(a_reply_can_be_the_next_edit),
        scratch_test(a_show_on_disk_is_locked_journalled_and_saved),
        scratch_test(warnings_come_once_each_in_order),
        scratch_test(a_show_that_cannot_be_opened_says_why),
        cmocka_unit_test(a_descriptor_may_be_older_or_newer),
        cmocka_unit_test(a_wrong_edit_or_read_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
