/* Which slots match a query's terms: an AND over pages, and then over the words of one page. */
#pragma once

#include "storage.h"

/* A query with an interface is one plain query for each implementer, and if the interface is optional, one more for the
 * entities that have none. Such a variant is named by the implementer's handle, or by these. */
#define VARIANT_START UINT32_C(0)     /* before the first */
#define VARIANT_BARE (UINT32_MAX - 1) /* no implementer: the only variant of a query with no interface */
#define VARIANT_END UINT32_MAX

typedef struct ecs_pattern {
    const scrim_world *world;
    ecs_terms terms;
    const ecs_term *interface_term; /* the one that has an array, or null */
} ecs_pattern;

/* One variant on one page. It holds until the world's layout changes. */
typedef struct ecs_view {
    uint32_t variant, number;
    uint32_t required_count, optional_count;
    bool excludes;
    bool simple;                               /* nothing is excluded, and no optional component has a page here */
    const ecs_page *required[SCRIM_MAX_TERMS]; /* the first two are always set, if need be to the same */
    const ecs_page *optional[SCRIM_MAX_TERMS];
    ecs_column *columns[SCRIM_MAX_TERMS]; /* by term, and null for one that has no array */
    ecs_page *pages[SCRIM_MAX_TERMS];     /* by term, and null where there is none */
} ecs_view;

void ecs_pattern_init(ecs_pattern *pattern, const scrim_world *world, const ecs_terms *terms);
uint32_t ecs_pattern_next_variant(const ecs_pattern *pattern, uint32_t after);
/* The first page from `from` on that has all that is required, or BITS_NONE. */
uint32_t ecs_pattern_next_page(const ecs_pattern *pattern, uint32_t variant, uint32_t from);
/* False if nothing on the page can match. */
bool ecs_pattern_view(const ecs_pattern *pattern, uint32_t variant, uint32_t number, ecs_view *view);
/* Whether an entity matches. If it does, `view` is of its page. */
bool ecs_pattern_matches(const ecs_pattern *pattern, uint32_t variant, scrim_entity entity, ecs_view *view);
uint64_t ecs_pattern_excluded(const ecs_pattern *pattern, const ecs_view *view, uint32_t word);

static inline uint64_t ecs_view_required(const ecs_view *view, uint32_t word)
{
    uint64_t bits = view->required[0]->present[word] & view->required[1]->present[word];
    for (uint32_t i = 2; i < view->required_count; i++)
        bits &= view->required[i]->present[word];
    return bits;
}

/* The slots of one word that match now. */
static inline uint64_t ecs_pattern_word(const ecs_pattern *pattern, const ecs_view *view, uint32_t word)
{
    uint64_t bits = ecs_view_required(view, word);
    return view->excludes && bits ? bits & ~ecs_pattern_excluded(pattern, view, word) : bits;
}
