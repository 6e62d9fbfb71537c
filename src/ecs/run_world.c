/* Run worlds: a snapshot's columns, with live ones for what is passing. Moving to a later snapshot looks only at pages
 * whose addresses differ. */
#include <assert.h>

#include "base/shared.h"
#include "storage.h"

static bool is_own(const ecs_type *type)
{
    return type && type->desc.passing && !type->desc.is_interface;
}

/* `visitors` has, for each handle, the last needer that reached it. */
static void follow_needs(const ecs_catalog *catalog, uint32_t needer, uint32_t id, uint32_t *visitors,
                         ecs_number_lists *needers)
{
    if (visitors[id] == needer)
        return;
    visitors[id] = needer;
    if (is_own(catalog->entries.items[id].type))
        ARRAY_PUSH(needers->items[id], needer);
    for (const uint32_t *need = catalog->entries.items[id].needs; *need; need++)
        follow_needs(catalog, needer, *need, visitors, needers);
}

static ecs_number_lists list_needers(const ecs_catalog *catalog)
{
    size_t limit = catalog->entries.count;
    ecs_number_lists needers = {0};
    ARRAY_RESERVE(needers, limit);
    needers.count = limit;
    uint32_t *visitors = memory_zeroed(limit * sizeof *visitors);
    for (uint32_t id = 1; id < limit; id++) {
        const ecs_type *type = catalog->entries.items[id].type;
        if (type && !type->desc.passing && !type->desc.is_interface)
            follow_needs(catalog, id, id, visitors, &needers);
    }
    free(visitors);
    return needers;
}

/* Adds to the run world's `differing` the pages that two frozen columns do not share. `before` may be null. */
static void note_differing(scrim_world *run, const ecs_column *before, const ecs_column *after)
{
    if (before == after)
        return;
    size_t count = MAX(before ? before->pages.count : 0, after->pages.count);
    for (uint32_t number = 0; number < count; number++)
        if ((before ? ecs_column_page(before, number) : NULL) != ecs_column_page(after, number))
            bitset_add(&run->differing, number);
}

/* The slots of a word whose entity in `old` has since been destroyed. */
static uint64_t destroyed(const scrim_world *old, const scrim_world *run, uint32_t number, uint32_t word)
{
    const ecs_page *before = ecs_column_page(old->columns.items[0], number), *after = run->entity_pages[number];
    if (!before || before == after)
        return 0;
    const uint32_t *was = ecs_page_generations(before) + 64 * word, *is = ecs_page_generations(after) + 64 * word;
    uint64_t bits = 0;
    if (memcmp(was, is, 64 * sizeof *is) != 0)
        for (uint32_t i = 0; i < 64; i++)
            bits |= (uint64_t)(was[i] != is[i]) << i;
    return bits & before->present[word];
}

static void strip_destroyed(scrim_world *run, const scrim_world *old)
{
    run->differing.count = 0;
    note_differing(run, old->columns.items[0], run->columns.items[0]);
    BITSET_EACH (number, run->differing)
        for (uint32_t word = 0; word < PAGE_WORDS; word++)
            for (uint64_t bits = destroyed(old, run, number, word); bits; bits &= bits - 1)
                ecs_world_strip(run, number * PAGE_SLOTS + word * 64 + bits_lowest(bits));
}

static uint64_t changed_slots(const ecs_column *before, const ecs_column *after, uint32_t number, uint32_t word)
{
    uint64_t was = ecs_column_word(before, number, word), is = ecs_column_word(after, number, word), bits = was ^ is;
    for (uint64_t both = was & is; both; both &= both - 1) {
        uint32_t slot = word * 64 + bits_lowest(both);
        if (memcmp(ecs_column_value(before, before->pages.items[number], slot),
                   ecs_column_value(after, after->pages.items[number], slot), after->bytes) != 0)
            bits |= bits_one(slot);
    }
    return bits;
}

static void tell_watches(scrim_world *run, const scrim_world *old, uint32_t id)
{
    const ecs_column *before = old->columns.items[id], *after = run->columns.items[id];
    if (before == after || after->live || before->type != after->type || !ecs_watches_exist(run, id))
        return;
    run->differing.count = 0;
    note_differing(run, before, after);
    BITSET_EACH (number, run->differing) {
        uint64_t slots[PAGE_WORDS];
        for (uint32_t word = 0; word < PAGE_WORDS; word++)
            slots[word] = changed_slots(before, after, number, word) | destroyed(old, run, number, word);
        ecs_watches_tell(run, id, number, slots);
    }
}

/* Which slots want a passing component, in one snapshot. */
typedef struct demand {
    const scrim_world *snapshot;
    const ecs_numbers *needers; /* null if none does */
} demand;

static uint64_t demand_word(demand wanting, uint32_t number, uint32_t word)
{
    uint64_t bits = 0;
    for (size_t i = 0; wanting.needers && i < wanting.needers->count; i++)
        bits |= ecs_column_word(wanting.snapshot->columns.items[wanting.needers->items[i]], number, word);
    return bits;
}

static void note_demand(scrim_world *run, demand before, demand after)
{
    run->differing.count = 0;
    bool same_rules = before.needers == after.needers;
    ARRAY_EACH (id, *after.needers)
        note_differing(run, same_rules ? before.snapshot->columns.items[*id] : NULL,
                       after.snapshot->columns.items[*id]);
    if (!same_rules && before.needers)
        ARRAY_EACH (id, *before.needers)
            note_differing(run, NULL, before.snapshot->columns.items[*id]);
}

static void meet_demand(scrim_world *run, ecs_column *column, demand before, demand after)
{
    note_demand(run, before, after);
    BITSET_EACH (number, run->differing) {
        for (uint32_t word = 0; word < PAGE_WORDS; word++) {
            uint64_t was = demand_word(before, number, word), is = demand_word(after, number, word);
            was &= was ? ~destroyed(before.snapshot, run, number, word) : 0;
            uint64_t has = ecs_column_word(column, number, word);
            for (uint64_t bits = is & ~was & ~has; bits; bits &= bits - 1)
                ecs_world_put(run, column, number * PAGE_SLOTS + word * 64 + bits_lowest(bits));
            for (uint64_t bits = was & ~is & has; bits; bits &= bits - 1)
                ecs_column_take(column, ecs_world_hot_page(run, column, number), word * 64 + bits_lowest(bits));
        }
    }
}

static void point_at_columns(scrim_world *run, const scrim_world *snapshot)
{
    for (uint32_t id = 0; id < snapshot->columns.count; id++) {
        ecs_column *frozen = snapshot->columns.items[id];
        const ecs_column *current = id < run->columns.count ? run->columns.items[id] : NULL;
        if (!is_own(frozen->type)) {
            if (current != frozen)
                ecs_world_set_column(run, id, frozen);
        } else if (!current || current->type != frozen->type) {
            ecs_world_set_column(run, id, ecs_column_create(frozen->type, frozen->bytes));
        }
    }
    run->entity_pages = snapshot->entity_pages;
}

/* `old` is null at first, and `old_needers` are those that went with it. */
static void meet_demands(scrim_world *run, const scrim_world *old, const ecs_number_lists *old_needers)
{
    for (uint32_t id = 1; id < run->columns.count; id++) {
        ecs_column *column = run->columns.items[id];
        if (!column->live)
            continue;
        bool kept = old && ecs_type_of(old, (scrim_component){id}) == column->type;
        meet_demand(run, column, (demand){old, kept ? &old_needers->items[id] : NULL},
                    (demand){run->snapshot, &run->needers.items[id]});
    }
}

const scrim_world *ecs_run_world_rebase(scrim_world *run, const scrim_world *snapshot)
{
    assert(run->role == WORLD_RUN && snapshot->role == WORLD_SNAPSHOT);
    const scrim_world *old = run->snapshot;
    assert(!old || (old->columns.count <= snapshot->columns.count &&
                    old->columns.items[0]->pages.count <= snapshot->columns.items[0]->pages.count));
    run->snapshot = shared_retain(snapshot);
    ecs_number_lists old_needers = run->needers;
    bool new_catalog = run->catalog != snapshot->catalog;
    if (new_catalog) {
        shared_release(run->catalog);
        run->catalog = shared_retain(snapshot->catalog);
        run->needers = list_needers(run->catalog);
    }

    point_at_columns(run, snapshot);
    if (old) {
        strip_destroyed(run, old);
        for (uint32_t id = 0; id < old->columns.count; id++)
            tell_watches(run, old, id);
    }
    meet_demands(run, old, &old_needers);
    if (new_catalog)
        ecs_number_lists_free(&old_needers);
    return old;
}

scrim_world *ecs_run_world_create(const scrim_world *snapshot)
{
    scrim_world *run = NEW(scrim_world);
    run->role = WORLD_RUN;
    ecs_run_world_rebase(run, snapshot);
    return run;
}

const scrim_world *ecs_run_world_snapshot(const scrim_world *run)
{
    return run->snapshot;
}
