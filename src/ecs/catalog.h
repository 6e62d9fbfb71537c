/* A world's types and systems. A catalog is a shared block: to change one, copy it, and keep the copy if it is sound.
 */
#pragma once

#include "base/memory.h"
#include "ecs/world.h"

/* Each list is a shared block of handles that ends with zero. All are null for a handle that is not in use. */
typedef struct ecs_entry {
    const ecs_type *type;
    const uint32_t *members; /* rising: what implements an interface, or else the component itself */
    const uint32_t *needs;   /* what it names in `needs`, and its interfaces, through which it inherits more */
    uint64_t name_hash;
} ecs_entry;

typedef struct ecs_term {
    uint32_t id, access;
} ecs_term;

/* Handles outlast the replacing of a table, so terms never go out of date. */
typedef struct ecs_terms {
    ecs_term items[SCRIM_MAX_TERMS];
    uint32_t count;
} ecs_terms;

/* A shared block. */
typedef struct ecs_system {
    const char *name;
    ecs_terms terms;
    void (*run)(scrim_query *query, const scrim_tick *now);
    void *context;
} ecs_system;

typedef struct ecs_catalog {
    uint64_t type_revision;
    ARRAY(ecs_entry) entries;          /* by handle, from zero, which is never in use */
    ARRAY(const ecs_system *) systems; /* as registered */
    ARRAY(uint32_t) order;             /* positions in `systems`, as they run */
} ecs_catalog;

ecs_catalog *ecs_catalog_create(void);
/* The copy has no order until it is given one. */
ecs_catalog *ecs_catalog_copy(const ecs_catalog *catalog);
uint32_t ecs_catalog_find(const ecs_catalog *catalog, const char *name);
/* As ecs_type_install() says, but it retains the type. */
uint32_t ecs_catalog_put(ecs_catalog *catalog, const ecs_type *type, uint32_t wanted, scrim_status *status);
/* Orders the systems by their flow of data, or names a cycle. */
bool ecs_catalog_order(ecs_catalog *catalog, scrim_status *status);

bool ecs_terms_resolve(const ecs_catalog *catalog, const scrim_term *given, ecs_terms *terms, scrim_status *status);
/* The name of a component that the terms write and that is not `passing`, or null. */
const char *ecs_terms_lasting_write(const ecs_catalog *catalog, const ecs_terms *terms);

/* SCRIM_READ, SCRIM_WRITE, SCRIM_MODIFY or SCRIM_PREVIOUS. */
static inline uint32_t ecs_term_use(ecs_term term)
{
    return term.access & 3;
}

static inline bool ecs_term_writes(ecs_term term)
{
    return ecs_term_use(term) == SCRIM_WRITE || ecs_term_use(term) == SCRIM_MODIFY;
}

static inline bool ecs_term_has_array(ecs_term term)
{
    return !(term.access & (SCRIM_EXCLUDED | SCRIM_ELSEWHERE));
}
