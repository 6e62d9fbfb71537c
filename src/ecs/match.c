#include "match.h"

static const uint32_t *members_of(const ecs_pattern *pattern, const ecs_term *term)
{
    return pattern->world->catalog->entries.items[term->id].members;
}

void ecs_pattern_init(ecs_pattern *pattern, const scrim_world *world, const ecs_terms *terms)
{
    *pattern = (ecs_pattern){.world = world, .terms = *terms};
    for (uint32_t i = 0; i < terms->count; i++)
        if (ecs_term_has_array(terms->items[i]) && world->columns.items[terms->items[i].id]->type->desc.is_interface)
            pattern->interface_term = &pattern->terms.items[i];
}

uint32_t ecs_pattern_next_variant(const ecs_pattern *pattern, uint32_t after)
{
    const ecs_term *term = pattern->interface_term;
    if (term)
        for (const uint32_t *id = members_of(pattern, term); *id; id++)
            if (*id > after)
                return *id;
    return after < VARIANT_BARE && (!term || term->access & SCRIM_OPTIONAL) ? VARIANT_BARE : VARIANT_END;
}

typedef enum demand { IGNORED, REQUIRED, OPTIONAL, EXCLUDED } demand;

static demand demand_of(const ecs_pattern *pattern, const ecs_term *term, uint32_t variant)
{
    if (term == pattern->interface_term)
        return variant == VARIANT_BARE ? EXCLUDED : REQUIRED;
    if (!ecs_term_has_array(*term))
        return term->access & SCRIM_EXCLUDED ? EXCLUDED : IGNORED;
    return term->access & SCRIM_OPTIONAL ? OPTIONAL : REQUIRED;
}

/* Of a term that is required or optional. */
static ecs_column *column_of(const ecs_pattern *pattern, const ecs_term *term, uint32_t variant)
{
    return pattern->world->columns.items[term == pattern->interface_term ? variant : term->id];
}

uint32_t ecs_pattern_next_page(const ecs_pattern *pattern, uint32_t variant, uint32_t from)
{
    const bitset *all = &pattern->world->columns.items[0]->occupied;
    for (; from / 64 < all->count; from = (from | 63) + 1) {
        uint64_t bits = all->items[from / 64] & bits_from(from);
        for (uint32_t i = 0; i < pattern->terms.count; i++) {
            const ecs_term *term = &pattern->terms.items[i];
            if (demand_of(pattern, term, variant) == REQUIRED)
                bits &= bitset_word(&column_of(pattern, term, variant)->occupied, from / 64);
        }
        if (bits)
            return from / 64 * 64 + bits_lowest(bits);
    }
    return BITS_NONE;
}

static bool view_term(const ecs_pattern *pattern, uint32_t position, ecs_view *view)
{
    const ecs_term *term = &pattern->terms.items[position];
    demand wanted = demand_of(pattern, term, view->variant);
    view->excludes |= wanted == EXCLUDED;
    view->columns[position] = NULL;
    view->pages[position] = NULL;
    if (wanted == IGNORED || wanted == EXCLUDED)
        return true;
    ecs_column *column = column_of(pattern, term, view->variant);
    /* A run world's component can stop being its own after the query was made. */
    ecs_page *page = column->live || !ecs_term_writes(*term) ? ecs_column_page(column, view->number) : NULL;
    view->columns[position] = column;
    view->pages[position] = page;
    if (!page)
        return wanted == OPTIONAL;
    if (wanted == OPTIONAL)
        view->optional[view->optional_count++] = page;
    else
        view->required[view->required_count++] = page;
    return true;
}

static bool is_variant(const ecs_pattern *pattern, uint32_t variant)
{
    return ecs_pattern_next_variant(pattern, variant - 1) == variant;
}

bool ecs_pattern_view(const ecs_pattern *pattern, uint32_t variant, uint32_t number, ecs_view *view)
{
    view->variant = variant;
    view->number = number;
    view->required_count = view->optional_count = 0;
    view->excludes = false;
    /* A replaced table can leave its interface in the middle of a pass. */
    if (!is_variant(pattern, variant))
        return false;
    for (uint32_t i = 0; i < pattern->terms.count; i++)
        if (!view_term(pattern, i, view))
            return false;
    if (!view->required_count)
        view->required[view->required_count++] = pattern->world->entity_pages[number];
    if (view->required_count == 1)
        view->required[1] = view->required[0];
    view->simple = !view->excludes && !view->optional_count;
    return true;
}

bool ecs_pattern_matches(const ecs_pattern *pattern, uint32_t variant, scrim_entity entity, ecs_view *view)
{
    uint32_t index = ecs_entity_index(entity);
    return scrim_entity_alive(pattern->world, entity) && ecs_pattern_view(pattern, variant, ecs_page_of(index), view) &&
           ecs_pattern_word(pattern, view, ecs_slot_of(index) / 64) & bits_one(index);
}

uint64_t ecs_pattern_excluded(const ecs_pattern *pattern, const ecs_view *view, uint32_t word)
{
    uint64_t bits = 0;
    for (uint32_t i = 0; i < pattern->terms.count; i++) {
        const ecs_term *term = &pattern->terms.items[i];
        if (demand_of(pattern, term, view->variant) == EXCLUDED)
            for (const uint32_t *id = members_of(pattern, term); *id; id++)
                bits |= ecs_column_word(pattern->world->columns.items[*id], view->number, word);
    }
    return bits;
}
