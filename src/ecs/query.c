/* Walking a query, and cutting what matches into runs. Presence is read afresh for every run, which is why the world
 * may change meanwhile. */
#include "base/shared.h"
#include "base/status.h"
#include "match.h"

struct scrim_query {
    ecs_pattern pattern;
    uint32_t writing; /* a bit for each term that writes */

    const scrim_entity *given; /* or null, for all */
    size_t given_count, position;

    uint32_t variant;
    uint32_t index; /* the next to look at, in a pass over all */
    uint64_t layout;
    ecs_view view;
    /* The live columns behind the run in hand, which must stay readable even if their type is replaced. */
    const ecs_column *held[SCRIM_MAX_TERMS];
};

scrim_query *ecs_query_create(const scrim_world *world, const ecs_terms *terms)
{
    scrim_query *query = NEW(scrim_query);
    ecs_pattern_init(&query->pattern, world, terms);
    for (uint32_t i = 0; i < terms->count; i++)
        query->writing |= (uint32_t)ecs_term_writes(terms->items[i]) << i;
    return query;
}

static bool check_writes(const scrim_world *world, const ecs_terms *terms, ecs_role role, scrim_status *status)
{
    for (uint32_t i = 0; role == WORLD_SNAPSHOT && i < terms->count; i++)
        if (ecs_term_writes(terms->items[i]))
            return status_fail(status, "this query may only read, and it would write \"%s\"",
                               world->columns.items[terms->items[i].id]->type->desc.name);
    const char *name = role == WORLD_RUN ? ecs_terms_lasting_write(world->catalog, terms) : NULL;
    return !name || status_fail(status, "a running show cannot write \"%s\", which is not passing", name);
}

static scrim_query *create_checked(const scrim_world *world, const scrim_term *given, ecs_role role,
                                   scrim_status *status)
{
    ecs_terms terms;
    if (!ecs_terms_resolve(world->catalog, given, &terms, status) || !check_writes(world, &terms, role, status))
        return NULL;
    return ecs_query_create(world, &terms);
}

scrim_query *scrim_query_create(scrim_world *world, const scrim_term *terms, scrim_status *status)
{
    return create_checked(world, terms, world->role, status);
}

scrim_query *ecs_query_reading(const scrim_world *world, const scrim_term *terms, scrim_status *status)
{
    return create_checked(world, terms, WORLD_SNAPSHOT, status);
}

void scrim_query_destroy(scrim_query *query)
{
    for (size_t i = 0; query && i < COUNT_OF(query->held); i++)
        shared_release(query->held[i]);
    free(query);
}

static void rewind_query(scrim_query *query)
{
    query->variant = VARIANT_START;
    query->position = query->index = 0;
}

void scrim_query_restart(scrim_query *query, const scrim_entity *entities, size_t count)
{
    query->given = entities;
    query->given_count = count;
    rewind_query(query);
}

static void hold_columns(scrim_query *query)
{
    for (uint32_t i = 0; i < query->pattern.terms.count; i++) {
        const ecs_column *column = query->view.columns[i];
        if (column && column->live && column != query->held[i]) {
            shared_release(query->held[i]);
            query->held[i] = shared_retain(column);
        }
    }
}

static void touch(const ecs_view *view, uint32_t term, uint32_t slot, uint32_t end)
{
    ecs_page *page = view->pages[term];
    if (UNLIKELY(!page->hot))
        ecs_column_warm(view->columns[term], view->number);
    for (; slot / 64 < end / 64; slot = (slot | 63) + 1)
        page->touched[slot / 64] |= bits_from(slot);
    if (slot < end)
        page->touched[slot / 64] |= bits_from(slot) & ~bits_from(end);
}

static void yield(const scrim_query *query, uint32_t slot, uint32_t end, scrim_run *run)
{
    const ecs_view *view = &query->view;
    *run = (scrim_run){
        .count = end - slot,
        .implementer = {view->variant == VARIANT_BARE ? 0 : view->variant},
        .first_index = view->number * PAGE_SLOTS + slot,
        .generations = ecs_page_generations(query->pattern.world->entity_pages[view->number]) + slot,
    };
    for (uint32_t i = 0; i < query->pattern.terms.count; i++) {
        if (!view->columns[i])
            continue;
        run->bytes[i] = view->columns[i]->bytes;
        if (!view->pages[i] || !bits_has(view->pages[i]->present, slot))
            continue;
        run->arrays[i] = ecs_column_value(view->columns[i], view->pages[i], slot);
        if (query->writing >> i & 1)
            touch(view, i, slot, end);
    }
}

/* Where a run that starts at `slot` ends: at the first slot that does not match, or has other optional components. */
static uint32_t run_end(const scrim_query *query, uint32_t slot)
{
    const ecs_view *view = &query->view;
    for (uint32_t at = slot; at < PAGE_SLOTS; at = (at | 63) + 1) {
        uint64_t unlike = ~ecs_pattern_word(&query->pattern, view, at / 64);
        for (uint32_t i = 0; i < view->optional_count; i++) {
            const uint64_t *present = view->optional[i]->present;
            unlike |= bits_has(present, slot) ? ~present[at / 64] : present[at / 64];
        }
        unlike &= bits_from(at);
        if (unlike)
            return at / 64 * 64 + bits_lowest(unlike);
    }
    return PAGE_SLOTS;
}

/* Yields the next run of the page in view, or else moves to the end of the page. */
static bool next_on_page(scrim_query *query, scrim_run *run)
{
    uint32_t first = query->view.number * PAGE_SLOTS;
    for (uint32_t at = query->index - first; at < PAGE_SLOTS; at = (at | 63) + 1) {
        uint64_t bits = ecs_pattern_word(&query->pattern, &query->view, at / 64) & bits_from(at);
        if (bits) {
            uint32_t slot = at / 64 * 64 + bits_lowest(bits), end = run_end(query, slot);
            query->index = first + end;
            yield(query, slot, end, run);
            return true;
        }
    }
    query->index = first + PAGE_SLOTS;
    return false;
}

static bool next_of_variant(scrim_query *query, scrim_run *run)
{
    const ecs_pattern *pattern = &query->pattern;
    for (;;) {
        uint32_t number = ecs_pattern_next_page(pattern, query->variant, ecs_page_of(query->index));
        if (number == BITS_NONE)
            return false;
        query->index = MAX(query->index, number * PAGE_SLOTS);
        if (!ecs_pattern_view(pattern, query->variant, number, &query->view))
            query->index = (number + 1) * PAGE_SLOTS;
        else if (next_on_page(query, run))
            return true;
    }
}

static bool next_of_all(scrim_query *query, scrim_run *run)
{
    while (query->variant == VARIANT_START || !next_of_variant(query, run)) {
        query->variant = ecs_pattern_next_variant(&query->pattern, query->variant);
        query->index = 0;
        if (query->variant == VARIANT_END)
            return false;
    }
    return true;
}

static bool next_of_given(scrim_query *query, scrim_run *run)
{
    while (query->position < query->given_count) {
        scrim_entity entity = query->given[query->position];
        query->variant = ecs_pattern_next_variant(&query->pattern, query->variant);
        if (query->variant == VARIANT_END) {
            query->variant = VARIANT_START;
            query->position++;
        } else if (ecs_pattern_matches(&query->pattern, query->variant, entity, &query->view)) {
            uint32_t slot = ecs_slot_of(ecs_entity_index(entity));
            yield(query, slot, slot + 1, run);
            return true;
        }
    }
    return false;
}

bool scrim_query_next(scrim_query *query, scrim_run *run)
{
    /* Only a pass over all stops in the middle of a page. */
    if (ecs_slot_of(query->index) && query->layout == query->pattern.world->layout && next_on_page(query, run))
        return true;
    if (!(query->given ? next_of_given(query, run) : next_of_all(query, run))) {
        rewind_query(query);
        return false;
    }
    query->layout = query->pattern.world->layout;
    hold_columns(query);
    return true;
}

static size_t count_variant(const scrim_query *query, uint32_t variant)
{
    const ecs_pattern *pattern = &query->pattern;
    size_t count = 0;
    ecs_view view;
    if (query->given) {
        for (size_t i = 0; i < query->given_count; i++)
            count += ecs_pattern_matches(pattern, variant, query->given[i], &view);
        return count;
    }
    for (uint32_t number = 0; (number = ecs_pattern_next_page(pattern, variant, number)) != BITS_NONE; number++)
        if (ecs_pattern_view(pattern, variant, number, &view))
            for (uint32_t word = 0; word < PAGE_WORDS; word++)
                count += __builtin_popcountll(ecs_pattern_word(pattern, &view, word));
    return count;
}

size_t scrim_query_count(const scrim_query *query)
{
    size_t count = 0;
    for (uint32_t variant = VARIANT_START;
         (variant = ecs_pattern_next_variant(&query->pattern, variant)) != VARIANT_END;)
        count += count_variant(query, variant);
    return count;
}
