#include "kit.h"

#include <stdio.h>

#include "base/map.h"
#include "base/memory.h"
#include "base/shared.h"
#include "base/tree.h"

enum { SLOTS = 300 };

static void a_map_agrees_with_an_array(void **state)
{
    (void)state;
    char keys[SLOTS][12];
    bool held[SLOTS] = {0};
    for (int i = 0; i < SLOTS; i++)
        snprintf(keys[i], sizeof keys[i], "%d", i);
    map table = {0};
    uint64_t seed = 1;
    for (int step = 0; step < 20000; step++) {
        uint32_t changed = random_below(&seed, SLOTS), asked = random_below(&seed, SLOTS);
        held[changed] = random_below(&seed, 2);
        if (held[changed])
            map_put(&table, keys[changed], &held[changed]);
        else
            map_remove(&table, keys[changed]);
        assert_ptr_equal(map_get(&table, keys[asked]), held[asked] ? &held[asked] : NULL);
    }
    size_t seen = 0;
    for (size_t cursor = 0; map_next(&table, &cursor);)
        seen++;
    assert_int_equal(seen, table.count);
    map_finish(&table);
}

typedef struct model {
    const tree *root;
    tree_entry entries[SLOTS]; /* unused where `value` is 0 */
} model;

static void sum_values(void *context, const tree_entry *entry)
{
    *(uint64_t *)context += entry->value * entry->value;
}

static void assert_agrees(const model *self, uint64_t group, int64_t from, int64_t to)
{
    uint64_t got = 0, want = 0;
    int64_t last_end = INT64_MIN, next = INT64_MAX, previous = INT64_MIN;
    for (const tree_entry *entry = self->entries; entry < self->entries + SLOTS; entry++) {
        if (!entry->value || entry->group != group)
            continue;
        if (entry->number < to && entry->end > from)
            sum_values(&want, entry);
        last_end = MAX(last_end, entry->end);
        next = entry->number >= from ? MIN(next, entry->number) : next;
        previous = entry->number < from ? MAX(previous, entry->number) : previous;
    }
    tree_visit(self->root, group, from, to, sum_values, &got);
    assert_int_equal(got, want);
    assert_int_equal(tree_last_end(self->root, group), last_end);
    const tree_entry *after = tree_from(self->root, (tree_entry){group, from});
    const tree_entry *before = tree_before(self->root, (tree_entry){group, from});
    assert_int_equal(after ? after->number : INT64_MAX, next);
    assert_int_equal(before ? before->number : INT64_MIN, previous);
}

static void a_tree_and_its_old_versions_agree_with_arrays(void **state)
{
    (void)state;
    static model now, old;
    uint64_t seed = 2;
    for (int step = 0; step < 5000; step++) {
        uint32_t slot = random_below(&seed, SLOTS);
        tree_entry *entry = &now.entries[slot];
        if (entry->value) {
            tree_remove(&now.root, *entry);
            entry->value = 0;
        } else {
            *entry = (tree_entry){random_below(&seed, 3), random_below(&seed, 500), .value = slot + 1};
            entry->end = entry->number + 1 + random_below(&seed, 100);
            tree_insert(&now.root, *entry);
        }
        if (step % 97 == 0) {
            shared_release(old.root);
            old = now;
            shared_retain(old.root);
        }
        int64_t from = random_below(&seed, 600);
        assert_agrees(&now, random_below(&seed, 4), from, from + 1 + random_below(&seed, 20));
        assert_agrees(&old, random_below(&seed, 4), from, from + 1);
    }
    shared_release(now.root);
    shared_release(old.root);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_map_agrees_with_an_array),
        cmocka_unit_test(a_tree_and_its_old_versions_agree_with_arrays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
