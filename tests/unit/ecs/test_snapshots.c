#include "sample.h"

#include <stdatomic.h>

#include "base/thread.h"
#include "storage.h"

static scrim_world *run_over(scrim_world *world)
{
    const scrim_world *snapshot = ecs_snapshot(world);
    scrim_world *run = ecs_run_world_create(snapshot);
    shared_release(snapshot);
    return run;
}

static void catch_up(scrim_world *run, scrim_world *world)
{
    const scrim_world *snapshot = ecs_snapshot(world), *old = ecs_run_world_snapshot(run);
    assert_ptr_equal(ecs_run_world_rebase(run, snapshot), old);
    assert_ptr_equal(ecs_run_world_snapshot(run), snapshot);
    shared_release(old);
    shared_release(snapshot);
}

static size_t count_unshared_pages(const scrim_world *a, const scrim_world *b)
{
    size_t count = 0;
    for (size_t id = 0; id < b->columns.count; id++)
        for (uint32_t number = 0; number < b->columns.items[id]->pages.count; number++)
            count += ecs_column_page(a->columns.items[id], number) != ecs_column_page(b->columns.items[id], number);
    return count;
}

static void publishing_copies_only_the_pages_that_changed(void **state)
{
    const sample *s = *state;
    enum { COUNT = 140000 };
    scrim_entity *entities = memory_zeroed(COUNT * sizeof *entities);
    for (int i = 0; i < COUNT; i++)
        scrim_add(s->world, entities[i] = create_with(s->world, s->label), s->spot);
    const scrim_world *first = ecs_snapshot(s->world), *same = ecs_snapshot(s->world);
    assert_int_equal(count_unshared_pages(first, same), 0);
    shared_release(same);

    scrim_entity edited = entities[COUNT / 2];
    set_label(s, edited, "edited");
    const scrim_world *second = ecs_snapshot(s->world);
    assert_int_equal(count_unshared_pages(first, second), 1);
    for (uint32_t id = 0; id < second->columns.count; id++)
        assert_int_equal(first->columns.items[id] == second->columns.items[id], id != s->label.id);
    assert_string_equal(((const label *)scrim_get(first, edited, s->label))->text, "untitled");
    shared_release(first);

    install(s->world, &label_desc);
    for (int i = 0; i < COUNT; i++)
        assert_string_equal(((const label *)scrim_get(second, entities[i], s->label))->text,
                            i == COUNT / 2 ? "edited" : "untitled");
    scrim_query *query = ecs_query_reading(second, TERMS({"label"}, {"spot"}), NULL);
    size_t matched = 0;
    for (scrim_run run; scrim_query_next(query, &run);)
        matched += run.count;
    assert_int_equal(matched, COUNT);
    scrim_query_destroy(query);
    shared_release(second);
    free(entities);
}

static void an_index_that_a_snapshot_shares_is_not_sole(void **state)
{
    const sample *s = *state;
    const void **slot = ecs_index_slot(s->world, s->spot);
    *slot = shared_text("first");
    assert_true(shared_is_sole(*slot));
    const scrim_world *first = ecs_snapshot(s->world);
    slot = ecs_index_slot(s->world, s->spot);
    assert_false(shared_is_sole(*slot));
    shared_release(*slot);
    *slot = shared_text("second");
    scrim_world *run = run_over(s->world);
    assert_string_equal(ecs_index(first, s->spot), "first");
    assert_string_equal(ecs_index(run, s->spot), "second");
    assert_true(!ecs_index_slot(run, s->spot) && ecs_index_slot(run, s->glow));
    install(s->world, &spot_desc);
    assert_null(ecs_index(s->world, s->spot));
    shared_release(first);
    scrim_world_destroy(run);
}

static void snapshots_and_run_worlds_refuse_to_be_written(void **state)
{
    const sample *s = *state;
    scrim_entity entity = create_with(s->world, s->spot);
    scrim_world *run = run_over(s->world), *worlds[] = {run, (scrim_world *)ecs_run_world_snapshot(run)};
    for (size_t i = 0; i < COUNT_OF(worlds); i++) {
        scrim_world *world = worlds[i];
        assert_int_equal(scrim_entity_create(world, NONE).bits, 0);
        assert_true(!scrim_add(world, entity, s->mark) && !scrim_add(world, entity, s->spot));
        assert_null(scrim_modify(world, entity, s->spot));
        assert_int_equal(scrim_add(world, entity, s->glow) != NULL, world == run);
        scrim_remove(world, entity, s->spot);
        scrim_entity_destroy(world, entity);
        assert_non_null(scrim_get(world, entity, s->spot));
        assert_null(scrim_query_create(world, TERMS({"spot", SCRIM_WRITE}), NULL));
        assert_int_equal(try_install(world, TAG(.name = "late"), NULL).id, 0);
    }
    assert_null(scrim_watch_create(worlds[1], s->spot));
    scrim_world_destroy(run);
}

static void a_passing_component_comes_with_the_first_need_and_goes_with_the_last(void **state)
{
    const sample *s = *state;
    scrim_entity entity = scrim_entity_create(s->world, NONE);
    scrim_world *run = run_over(s->world);
    scrim_watch *watch = scrim_watch_create(run, s->glow);
    scrim_add(s->world, entity, s->spot);
    catch_up(run, s->world);
    assert_change(watch, SCRIM_ADDED, entity);
    ((spot *)scrim_modify(run, entity, s->glow))->x = 42;

    scrim_add(s->world, entity, s->label);
    scrim_remove(s->world, entity, s->spot);
    catch_up(run, s->world);
    assert_int_equal(((const spot *)scrim_get(run, entity, s->glow))->x, 42);
    scrim_remove(s->world, entity, s->label);
    catch_up(run, s->world);
    assert_change(watch, SCRIM_REMOVED, entity);

    scrim_add(run, entity, s->glow);
    scrim_add(s->world, entity, s->mark);
    catch_up(run, s->world);
    assert_change(watch, SCRIM_ADDED, entity);
    scrim_entity_destroy(s->world, entity);
    catch_up(run, s->world);
    assert_change(watch, SCRIM_REMOVED, entity);
    scrim_watch_destroy(watch);
    scrim_world_destroy(run);
}

static void needs_are_followed_through_other_components_as_tables_change(void **state)
{
    const sample *s = *state;
    scrim_world *run = run_over(s->world);
    scrim_component timer = install(s->world, TAG(.name = "timer", .passing = true, .needs = SCRIM_NAMES("spot")));
    install(s->world, TAG(.name = "link", .needs = SCRIM_NAMES("timer")));
    scrim_entity entity = create_with(s->world, install(s->world, TAG(.name = "wait", .needs = SCRIM_NAMES("link"))));
    catch_up(run, s->world);
    assert_true(scrim_get(run, entity, timer) && scrim_get(run, entity, s->glow));

    install(s->world, TAG(.name = "timer", .passing = true, .bytes = 4, .needs = SCRIM_NAMES("wait")));
    catch_up(run, s->world);
    assert_true(scrim_get(run, entity, timer) && !scrim_get(run, entity, s->glow));
    scrim_world_destroy(run);
}

static void a_run_worlds_query_outlasts_snapshots_and_tables(void **state)
{
    const sample *s = *state;
    create_with(s->world, s->spot);
    scrim_entity_create(s->world, NONE);
    scrim_entity second = create_with(s->world, s->spot);
    scrim_world *run = run_over(s->world);
    scrim_query *query = scrim_query_create(run, TERMS({"spot"}, {"glow", SCRIM_WRITE}), NULL);
    scrim_run found;
    assert_true(scrim_query_next(query, &found));
    ((spot *)scrim_modify(s->world, second, s->spot))->x = 1;
    catch_up(run, s->world);
    assert_true(scrim_query_next(query, &found));
    assert_int_equal(((const spot *)found.arrays[0])->x, 1);

    scrim_add(s->world, second, install(s->world, TAG(.name = "glow")));
    catch_up(run, s->world);
    assert_non_null(scrim_get(run, second, s->glow));
    scrim_query_restart(query, NULL, 0);
    assert_false(scrim_query_next(query, &found));
    scrim_query_destroy(query);
    scrim_world_destroy(run);
}

enum { ACCOUNTS = 3000, PUBLISHINGS = 300 };

typedef struct exchange {
    const scrim_world *_Atomic latest;
    atomic_bool closed;
    int taken, faults;
} exchange;

/* In every snapshot the spots add up to what they started with, and each label says "even" or "odd" of its spot. */
static bool is_consistent(scrim_query *query)
{
    int sum = 0;
    bool sound = true;
    for (scrim_run run; scrim_query_next(query, &run);) {
        for (size_t i = 0; i < run.count; i++) {
            int32_t x = ((const spot *)run.arrays[0])[i].x;
            sum += x;
            sound &= strcmp(((const label *)run.arrays[1])[i].text, x % 2 ? "odd" : "even") == 0;
        }
    }
    return sound && sum == 7 * ACCOUNTS;
}

static void follow(void *context)
{
    exchange *post = context;
    scrim_world *run = NULL;
    for (bool last = false; !last;) {
        last = atomic_load(&post->closed);
        const scrim_world *snapshot = atomic_exchange(&post->latest, NULL);
        if (!snapshot) {
            clock_sleep(NS_PER_MS / 10);
            continue;
        }
        if (run)
            shared_release(ecs_run_world_rebase(run, snapshot));
        else
            run = ecs_run_world_create(snapshot);
        shared_release(snapshot);
        scrim_query *query = scrim_query_create(run, TERMS({"spot"}, {"label"}, {"glow", SCRIM_WRITE}), NULL);
        post->faults += !is_consistent(query);
        post->taken++;
        scrim_query_destroy(query);
    }
    scrim_world_destroy(run);
}

static void shift(const sample *s, scrim_entity entity, int32_t by)
{
    spot *value = scrim_add(s->world, entity, s->spot);
    value->x += by;
    set_label(s, entity, value->x % 2 ? "odd" : "even");
}

static void other_threads_read_and_release_snapshots_while_the_world_changes(void **state)
{
    const sample *s = *state;
    scrim_entity accounts[ACCOUNTS];
    for (int i = 0; i < ACCOUNTS; i++)
        shift(s, accounts[i] = scrim_entity_create(s->world, NONE), 0);
    exchange posts[2] = {{.taken = 0}, {.taken = 0}};
    thread *readers[2];
    for (int r = 0; r < 2; r++)
        readers[r] = thread_start("reader", THREAD_NORMAL, follow, &posts[r]);
    uint64_t seed = 1;
    for (int i = 0; i < PUBLISHINGS; i++) {
        shift(s, accounts[random_below(&seed, ACCOUNTS)], 1);
        shift(s, accounts[random_below(&seed, ACCOUNTS)], -1);
        scrim_entity_destroy(s->world, create_with(s->world, s->label));
        if (i % 20 == 0)
            install(s->world, TAG(.name = "mark"));
        const scrim_world *snapshot = ecs_snapshot(s->world);
        for (int r = 0; r < 2; r++)
            shared_release(atomic_exchange(&posts[r].latest, shared_retain(snapshot)));
        shared_release(snapshot);
        clock_sleep(NS_PER_MS / 10);
    }
    for (int r = 0; r < 2; r++) {
        atomic_store(&posts[r].closed, true);
        thread_join(readers[r]);
        assert_true(posts[r].taken > 0 && posts[r].faults == 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sample_test(publishing_copies_only_the_pages_that_changed),
        sample_test(an_index_that_a_snapshot_shares_is_not_sole),
        sample_test(snapshots_and_run_worlds_refuse_to_be_written),
        sample_test(a_passing_component_comes_with_the_first_need_and_goes_with_the_last),
        sample_test(needs_are_followed_through_other_components_as_tables_change),
        sample_test(a_run_worlds_query_outlasts_snapshots_and_tables),
        sample_test(other_threads_read_and_release_snapshots_while_the_world_changes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
