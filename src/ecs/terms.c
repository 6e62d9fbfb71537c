/* Checking the terms of a query or a system, and turning their names into handles. */
#include "base/status.h"
#include "catalog.h"

static bool access_is_sound(ecs_term term)
{
    uint32_t flags = term.access - ecs_term_use(term);
    if (flags & ~(uint32_t)(SCRIM_OPTIONAL | SCRIM_EXCLUDED | SCRIM_ELSEWHERE))
        return false;
    return !(flags & SCRIM_EXCLUDED) || flags == SCRIM_EXCLUDED;
}

bool ecs_terms_resolve(const ecs_catalog *catalog, const scrim_term *given, ecs_terms *terms, scrim_status *status)
{
    *terms = (ecs_terms){0};
    const char *interface_name = NULL;
    for (; given && given->name; given++) {
        if (terms->count == SCRIM_MAX_TERMS)
            return status_fail(status, "a query has at most %d terms", SCRIM_MAX_TERMS);
        ecs_term term = {ecs_catalog_find(catalog, given->name), given->access};
        if (!term.id)
            return status_fail(status, "there is no component \"%s\"", given->name);
        if (!access_is_sound(term))
            return status_fail(status, "the access to \"%s\", %u, is unknown or contradicts itself", given->name,
                               given->access);
        if (ecs_term_has_array(term) && catalog->entries.items[term.id].type->desc.is_interface) {
            if (interface_name)
                return status_fail(status, "a query may hold one interface, not both \"%s\" and \"%s\"", interface_name,
                                   given->name);
            interface_name = given->name;
        }
        terms->items[terms->count++] = term;
    }
    return true;
}

const char *ecs_terms_lasting_write(const ecs_catalog *catalog, const ecs_terms *terms)
{
    for (uint32_t i = 0; i < terms->count; i++) {
        if (!ecs_term_writes(terms->items[i]))
            continue;
        for (const uint32_t *id = catalog->entries.items[terms->items[i].id].members; *id; id++) {
            const scrim_component_desc *desc = &catalog->entries.items[*id].type->desc;
            if (!desc->passing)
                return desc->name;
        }
    }
    return NULL;
}
