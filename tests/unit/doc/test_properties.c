/* Seeded runs of random edits, good and bad. */
#include "sample.h"

#include "doc/store.h"

enum { SEEDS = 40, EDITS = 60 };

static const char *const ids[] = {"a", "b", "c", "d", "é \\\\ \\u0022q\\n", "a-2"};

/* Each @ is an id, and each # a number. */
static const char *const changes[] = {
    "null",
    "{}",
    "{'thing': null}",
    "{'node': null}",
    "{'square': {}}",
    "{'round': {}, 'square': null}",
    "{'thing': {'count': #, 'level': 0.#1, 'mode': 'Fast'}}",
    "{'thing': {'limit': #, 'level': null, 'size': [#e-7, 1e30]}}",
    "{'thing': {'code': '#', 'note': '<b>@</b>\\t', 'rate': '#0000/1001'}}",
    "{'thing': {'home': {'name': '@'}, 'settings': {'k#': #, 'x#': 1, 'x1 ': null}, 'watch': '@/thing/size/x'}}",
    "{'thing': {'points': [{'at': [#, 0.1]}, {'odd': #.0}], 'extra': [#, {'k': null}], 'file': 'x\\\\#'}}",
    "{'node': {'buddy': '@', 'parent': '@'}}",
    "{'node': {'parts': ['@'], 'buddy': ''}}",
    "{'node': {'parts': ['@', '@'], 'parent': null}}",
    "{'curves': {'thing/level': [[#, 0.#], [#, 1, 'ease_in']], 'thing/note': [[#, '@']]}}",
    "{'curves': {'thing/level': null}, 'acme.fog': {'depth': [#, 0.30000000000000004]}}",
    "{'from': {'template': 't#'}}",
    "{'thing': {'count': 'wrong'}}",
};

static void add_filled(text_buffer *out, const char *pattern, uint64_t *seed)
{
    for (; *pattern; pattern++) {
        if (*pattern == '@')
            text_add(out, ids[random_below(seed, COUNT_OF(ids))]);
        else if (*pattern == '#')
            text_add_format(out, "%u", 1 + random_below(seed, 3));
        else
            text_add_bytes(out, pattern, 1);
    }
}

static bool random_merge(document *doc, uint64_t *seed, patch how)
{
    text_buffer merge = {0};
    for (uint32_t count = 1 + random_below(seed, 3), first = random_below(seed, COUNT_OF(ids)); count--;) {
        text_add_format(&merge, "%s'%s': ", merge.size ? ", " : "", ids[(first + count) % COUNT_OF(ids)]);
        add_filled(&merge, changes[random_below(seed, COUNT_OF(changes))], seed);
    }
    bool applied = sample_try(doc, merge.data, how, NULL);
    free(merge.data);
    return applied;
}

static bool random_edit(document *doc, uint64_t *seed)
{
    uint32_t kind = random_below(seed, 10);
    if (kind > 1)
        return random_merge(doc, seed, (patch){0});
    const char *id = ids[random_below(seed, 4)];
    json_t *steps = json_array(), *chosen = json_pack("[s]", id), *clipboard = doc_copy(doc, chosen, NULL);
    if (kind == 0)
        doc_rename_steps(doc, id, ids[random_below(seed, 4)], steps, NULL);
    else if (clipboard)
        json_decref(doc_paste_steps(doc, clipboard, steps, NULL));
    bool applied = doc_apply(doc, &(patch){steps}, NULL, NULL);
    json_decref(clipboard);
    json_decref(chosen);
    json_decref(steps);
    return applied;
}

static void assert_state(const document *doc, const char *wanted)
{
    char *now = sample_state(doc);
    assert_string_equal(now, wanted);
    free(now);
}

static const char first_show[] = "{\"scrim\": 1, \"entities\": {\"show\": {\"templates\": {\"files\": [\"t.json\"]}}}}";

static void write_files(void)
{
    write_text("a.scrim", first_show);
    write_text("t.json", "{\"scrim\": 1, \"templates\": {\"t1\": {\"square\": {}, \"node\": {\"buddy\": \"a\"}},"
                         "\"t2\": {\"thing\": {\"count\": 2, \"home\": {\"at\": [7, 7]}}}}}");
}

static document *open_sample(store **file)
{
    document *doc = sample_create(NULL);
    problems found = {0};
    if (file)
        *file = store_open(doc, "a.scrim", &found);
    else
        store_read(doc, "a.scrim", &found);
    scrim_status status;
    if (!problems_pass(&found, &status))
        fail_msg("%s", status.message);
    problems_finish(&found);
    return doc;
}

static void any_run_of_patches_undone_gives_back_each_file_on_the_way(void **state)
{
    (void)state;
    write_files();
    size_t refused = 0, changed = 0;
    for (uint64_t first = 1; first <= SEEDS; first++) {
        uint64_t seed = first;
        document *doc = open_sample(NULL);
        ARRAY(char *) states = {0};
        ARRAY_PUSH(states, sample_state(doc));
        for (int i = 0; i < EDITS; i++) {
            bool applied = random_edit(doc, &seed);
            char *now = sample_state(doc);
            refused += !applied;
            if (!applied)
                assert_string_equal(now, ARRAY_LAST(states));
            if (text_equal(now, ARRAY_LAST(states)))
                free(now);
            else
                ARRAY_PUSH(states, now);
        }
        changed += states.count;
        for (size_t i = states.count - 1; i-- > 0;) {
            assert_true(doc_undo(doc, NULL, NULL));
            assert_state(doc, states.items[i]);
        }
        assert_false(doc_undo(doc, NULL, NULL));
        assert_int_equal(scrim_component_count(doc_world(doc), (scrim_component){0}), 1);
        while (doc_redo(doc, NULL, NULL))
            continue;
        assert_state(doc, ARRAY_LAST(states));
        ARRAY_EACH (each, states)
            free(*each);
        ARRAY_FREE(states);
        doc_destroy(doc);
    }
    assert_true(refused > SEEDS && changed > SEEDS * EDITS / 3);
}

/* With undoing, and others' drags, on the way. */
static void any_show_survives_its_journal_and_then_save_and_load(void **state)
{
    (void)state;
    for (uint64_t first = 1; first <= SEEDS / 2; first++) {
        uint64_t seed = first << 20;
        write_files();
        store *file;
        document *doc = open_sample(&file);
        for (int i = 0; i < EDITS; i++) {
            if (i % 4 == 0)
                random_merge(doc, &seed, (patch){.author = "hand", .transient = true});
            if (random_edit(doc, &seed) && i % 7 == 0)
                doc_undo(doc, NULL, NULL);
        }
        doc_drop_transient(doc, "hand");
        char *edited = sample_state(doc);
        store_close(file);
        doc_destroy(doc);

        doc = open_sample(&file);
        assert_state(doc, edited);
        assert_true(store_save(file, &(problems){0}, NULL));
        store_close(file);
        doc_destroy(doc);

        doc = open_sample(NULL);
        assert_state(doc, edited);
        doc_destroy(doc);
        free(edited);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(any_run_of_patches_undone_gives_back_each_file_on_the_way),
        scratch_test(any_show_survives_its_journal_and_then_save_and_load),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
