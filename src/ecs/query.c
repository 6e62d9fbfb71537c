/* Walking a query, and cutting what matches into runs. Presence is read afresh for every run, which is why the world
 * may change meanwhile. */
#include "base/shared.h"
#include "base/status.h"
#include "match.h"

/* No world's layout is ever this. */
#define NO_LAYOUT UINT64_MAX

struct scrim_query {
    ecs_pattern pattern;
    const scrim_entity *given; /* or null, for all */
    size_t given_count, position;
    uint32_t variant;

    /* Where a pass over all stands: a page, a word of it, and the slots of that word that are still to be looked at. */
    uint32_t number, word;
    uint64_t rest;
    uint64_t layout; /* the world's, while the pass may go on in `view` */

    ecs_view view;
    scrim_run start;                                 /* a run of no entities at the start of the page in view */
    uint32_t writers[SCRIM_MAX_TERMS], writer_count; /* the terms that write to a page in view */
    /* The live columns behind the run in hand, which must stay readable even if their type is replaced. */
    const ecs_column *held[SCRIM_MAX_TERMS];
};

scrim_query *ecs_query_create(const scrim_world *world, const ecs_terms *terms)
{
    scrim_query *query = NEW(scrim_query);
    ecs_pattern_init(&query->pattern, world, terms);
    scrim_query_restart(query, NULL, 0);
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
    return ecs_world_is_given(world, status) ? create_checked(world, terms, world->role, status) : NULL;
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
    query->position = 0;
    query->layout = NO_LAYOUT;
}

void scrim_query_restart(scrim_query *query, const scrim_entity *entities, size_t count)
{
    query->given = entities;
    query->given_count = count;
    rewind_query(query);
}

static void enter_term(scrim_query *query, uint32_t term)
{
    const ecs_column *column = query->view.columns[term];
    ecs_page *page = query->view.pages[term];
    query->start.arrays[term] = page ? page->data : NULL;
    query->start.bytes[term] = column ? column->bytes : 0;
    if (page && ecs_term_writes(query->pattern.terms.items[term]))
        query->writers[query->writer_count++] = term;
    if (column && column->live && column != query->held[term]) {
        shared_release(query->held[term]);
        query->held[term] = shared_retain(column);
    }
}

/* Works out all that the runs of the page in view have in common. */
static void enter_view(scrim_query *query)
{
    const ecs_view *view = &query->view;
    query->start.implementer.id = view->variant == VARIANT_BARE ? 0 : view->variant;
    query->start.first_index = view->number * PAGE_SLOTS;
    query->start.generations = ecs_page_generations(query->pattern.world->entity_pages[view->number]);
    query->writer_count = 0;
    for (uint32_t term = 0; term < query->pattern.terms.count; term++)
        enter_term(query, term);
}

/* Where membership is scattered, a run is as short as one entity and its overhead is all there is. So the functions
 * that make one are compiled twice: `simple` promises that no term is excluded or optional. */
#define SPECIALISED static inline __attribute__((always_inline))

SPECIALISED uint64_t matching(const scrim_query *query, uint32_t word, bool simple)
{
    return simple ? ecs_view_required(&query->view, word) : ecs_pattern_word(&query->pattern, &query->view, word);
}

/* Those of `bits` that have the same optional components as `slot`. */
SPECIALISED uint64_t alike(const ecs_view *view, uint32_t word, uint64_t bits, uint32_t slot, bool simple)
{
    for (uint32_t i = 0; !simple && i < view->optional_count; i++) {
        const uint64_t *present = view->optional[i]->present;
        bits &= bits_has(present, slot) ? present[word] : ~present[word];
    }
    return bits;
}

SPECIALISED void begin_run(const scrim_query *query, uint32_t slot, scrim_run *run, bool simple)
{
    memcpy(run->arrays, query->start.arrays, sizeof run->arrays);
    memcpy(run->bytes, query->start.bytes, sizeof run->bytes);
    run->implementer = query->start.implementer;
    run->first_index = query->start.first_index + slot;
    run->generations = query->start.generations + slot;
    for (uint32_t term = 0; term < query->pattern.terms.count; term++) {
        bool lacks = !simple && query->view.pages[term] && !bits_has(query->view.pages[term]->present, slot);
        char *array = query->start.arrays[term];
        run->arrays[term] = lacks || !array ? NULL : array + (size_t)slot * query->start.bytes[term];
    }
}

/* Counts as changed those of `bits` that have a component which the query writes. */
SPECIALISED void touch(const scrim_query *query, uint32_t word, uint64_t bits)
{
    for (uint32_t i = 0; i < query->writer_count; i++) {
        ecs_page *page = query->view.pages[query->writers[i]];
        page->touched[word] |= bits & page->present[word];
    }
}

OUT_OF_LINE static bool warm_writers(const scrim_query *query)
{
    for (uint32_t i = 0; i < query->writer_count; i++)
        ecs_column_warm(query->view.columns[query->writers[i]], query->view.number);
    return true;
}

/* Always true, so that it can be the last call. */
SPECIALISED bool end_run(const scrim_query *query)
{
    for (uint32_t i = 0; i < query->writer_count; i++)
        if (UNLIKELY(!query->view.pages[query->writers[i]]->hot))
            return warm_writers(query);
    return true;
}

/* Carries on a run that has reached the end of its word. */
SPECIALISED bool extend_run(scrim_query *query, scrim_run *run, bool simple)
{
    uint32_t slot = ecs_slot_of(run->first_index), word = query->word + 1;
    uint64_t unlike = 0;
    while (word < PAGE_WORDS && !(unlike = ~alike(&query->view, word, matching(query, word, simple), slot, simple)))
        word++;
    for (uint32_t i = 0; i < query->writer_count; i++) {
        ecs_page *page = query->view.pages[query->writers[i]];
        if (run->arrays[query->writers[i]])
            memset(&page->touched[query->word + 1], 0xff, (word - query->word - 1) * sizeof *page->touched);
    }
    uint32_t end = word * 64 + (unlike ? bits_lowest(unlike) : 0);
    run->count = end - slot;
    query->word = MIN(word, PAGE_WORDS - 1);
    query->rest = unlike ? bits_from(end) : 0;
    if (unlike)
        touch(query, word, ~query->rest);
    return end_run(query);
}

OUT_OF_LINE static bool extend_any_run(scrim_query *query, scrim_run *run)
{
    return query->view.simple ? extend_run(query, run, true) : extend_run(query, run, false);
}

/* Yields the run that begins with the lowest of `bits`, which are the matches that are left in the word. */
SPECIALISED bool yield(scrim_query *query, uint64_t bits, scrim_run *run, bool simple)
{
    uint32_t word = query->word, slot = word * 64 + bits_lowest(bits);
    /* Adding its lowest bit carries through the run, to the bit after it. */
    uint64_t same = alike(&query->view, word, bits, slot, simple), carried = same + (bits & -bits);
    uint64_t span = same & ~carried;
    query->rest = bits ^ span;
    touch(query, word, span);
    begin_run(query, slot, run, simple);
    if (UNLIKELY(!carried))
        return extend_any_run(query, run);
    run->count = bits_lowest(carried) - slot % 64;
    return end_run(query);
}

/* Moves to the next word of the page that has matches left, and returns them. */
SPECIALISED uint64_t seek_on_page(scrim_query *query, bool simple)
{
    uint64_t bits = matching(query, query->word, simple) & query->rest;
    while (!bits && query->word + 1 < PAGE_WORDS)
        bits = matching(query, ++query->word, simple);
    return bits;
}

static void go_to_page(scrim_query *query, uint32_t number)
{
    query->number = number;
    query->word = 0;
    query->rest = UINT64_MAX;
}

static uint64_t seek_in_variant(scrim_query *query)
{
    const ecs_pattern *pattern = &query->pattern;
    for (uint32_t number; (number = ecs_pattern_next_page(pattern, query->variant, query->number)) != BITS_NONE;) {
        if (number != query->number)
            go_to_page(query, number);
        uint64_t bits =
            ecs_pattern_view(pattern, query->variant, number, &query->view) ? seek_on_page(query, false) : 0;
        if (bits)
            return bits;
        go_to_page(query, number + 1);
    }
    return 0;
}

static bool next_of_all(scrim_query *query, scrim_run *run)
{
    uint64_t bits;
    while (query->variant == VARIANT_START || !(bits = seek_in_variant(query))) {
        query->variant = ecs_pattern_next_variant(&query->pattern, query->variant);
        go_to_page(query, 0);
        if (query->variant == VARIANT_END)
            return false;
    }
    query->layout = query->pattern.world->layout;
    enter_view(query);
    return yield(query, bits, run, false);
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
            enter_view(query);
            touch(query, slot / 64, bits_one(slot));
            begin_run(query, slot, run, false);
            run->count = 1;
            return end_run(query);
        }
    }
    return false;
}

OUT_OF_LINE static bool next_in_new_view(scrim_query *query, scrim_run *run)
{
    if (query->given ? next_of_given(query, run) : next_of_all(query, run))
        return true;
    rewind_query(query);
    return false;
}

SPECIALISED bool next_in_view(scrim_query *query, scrim_run *run, bool simple)
{
    uint64_t bits = seek_on_page(query, simple);
    if (LIKELY(bits))
        return yield(query, bits, run, simple);
    go_to_page(query, query->number + 1);
    return next_in_new_view(query, run);
}

OUT_OF_LINE static bool next_in_any_view(scrim_query *query, scrim_run *run)
{
    return next_in_view(query, run, false);
}

bool scrim_query_next(scrim_query *query, scrim_run *run)
{
    if (UNLIKELY(query->layout != query->pattern.world->layout))
        return next_in_new_view(query, run);
    return query->view.simple ? next_in_view(query, run, true) : next_in_any_view(query, run);
}
