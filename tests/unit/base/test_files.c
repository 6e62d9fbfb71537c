#include "kit.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"

static void assert_text(char *got, const char *want)
{
    assert_string_equal(got, want);
    free(got);
}

static void assert_file(const char *path, const char *want)
{
    text_buffer content = {0};
    assert_true(file_read(path, 1 << 20, &content, NULL));
    assert_text(text_take(&content), want);
}

static void count_entry(void *context, const char *name)
{
    (void)name;
    ++*(int *)context;
}

static void a_failed_write_leaves_the_old_file_and_no_other(void **state)
{
    (void)state;
    write_text("a", "old");
    struct rlimit before, tiny;
    getrlimit(RLIMIT_FSIZE, &before);
    tiny = (struct rlimit){4, before.rlim_max};
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &tiny);
    scrim_status status;
    bool replaced = file_replace("a", "much longer", 11, &status);
    setrlimit(RLIMIT_FSIZE, &before);
    assert_false(replaced);
    assert_int_equal(status.code, SCRIM_SYSTEM_ERROR);
    assert_file("a", "old");
    int entries = 0;
    assert_true(folder_list(".", count_entry, &entries, NULL));
    assert_int_equal(entries, 1);
}

static void replacing_follows_a_link_and_keeps_permissions(void **state)
{
    (void)state;
    write_text("real", "old");
    assert_int_equal(chmod("real", 0640) | symlink("real", "link"), 0);
    assert_true(file_replace("link", "new", 3, NULL));
    assert_file("real", "new");
    struct stat facts;
    assert_int_equal(stat("real", &facts), 0);
    assert_int_equal(facts.st_mode & 0777, 0640);
}

static void creating_never_overwrites(void **state)
{
    (void)state;
    scrim_status status;
    assert_true(file_create("a", "first", 5, &status));
    assert_false(file_create("a", "second", 6, &status));
    assert_contains(status.message, "already exists");
    assert_file("a", "first");
}

static void only_ordinary_files_within_the_limit_are_read(void **state)
{
    (void)state;
    text_buffer content = {0};
    write_text("a", "12345");
    assert_int_equal(mkfifo("pipe", 0600), 0);
    assert_false(file_read("a", 4, &content, NULL));
    assert_false(file_read("pipe", 4, &content, NULL));
    assert_false(file_read(".", 1 << 20, &content, NULL));
}

static void paths_join_and_relate(void **state)
{
    (void)state;
    assert_text(path_join("a/b", "c"), "a/b/c");
    assert_text(path_join("a", "/c"), "/c");
    assert_text(path_folder("/a"), "/");
    assert_text(path_folder("a"), ".");
    assert_text(path_relative("shows/one", "shows/media/a.mov"), "../media/a.mov");
    assert_text(path_relative(".", "a.mov"), "a.mov");
    assert_string_equal(path_extension("a.b/c"), "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(a_failed_write_leaves_the_old_file_and_no_other),
        scratch_test(replacing_follows_a_link_and_keeps_permissions),
        scratch_test(creating_never_overwrites),
        scratch_test(only_ordinary_files_within_the_limit_are_read),
        scratch_test(paths_join_and_relate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
