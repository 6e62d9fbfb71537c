/* The inside of a world. Live worlds, snapshots and run worlds are one struct, so that reading is one code. */
#pragma once

#include "catalog.h"
#include "column.h"

typedef enum ecs_role { WORLD_LIVE, WORLD_SNAPSHOT, WORLD_RUN } ecs_role;

typedef struct ecs_resident {
    ecs_column *column;
    ecs_page *page;
} ecs_resident;

/* What a world knows of one page's worth of indices. */
typedef struct ecs_block {
    ARRAY(ecs_resident) residents; /* the live components that have a page here */
    uint32_t kind;
    uint32_t vacant_words; /* a bit for each word of `vacant` that is not zero */
    uint64_t vacant[PAGE_WORDS];
} ecs_block;

typedef ARRAY(uint32_t) ecs_numbers;
typedef ARRAY(ecs_numbers) ecs_number_lists;

/* Where the next entities of one kind go. */
typedef struct ecs_kind {
    /* One word of vacancies, taken from a block ahead of need, so that creating follows few pointers. */
    uint64_t claimed;
    uint32_t first_index; /* of that word */
    ecs_page *page;
    ecs_numbers roomy; /* its blocks that have other vacancies */
} ecs_kind;

struct scrim_world {
    /* By handle, and never null. The first is the entities' own: it holds each index's generation, which is odd while
     * the entity lives. It has a page wherever another column has one. A run world only borrows its frozen columns. */
    ARRAY(ecs_column *) columns;
    ecs_page *const *entity_pages; /* the first column's, one load nearer */
    const ecs_catalog *catalog;
    ecs_role role;
    uint64_t layout; /* grows whenever a column or a page comes or goes, so that queries look again */

    ARRAY(ecs_block) blocks;
    ARRAY(ecs_kind) kinds; /* by handle. Only a live world has any */
    ARRAY(scrim_watch *) watches;

    ARRAY(scrim_query *) system_queries; /* as the systems were registered */
    int64_t step_count;
    bool stepping;

    const scrim_world *snapshot; /* under a run world */
    ecs_number_lists needers;    /* for each of a run world's own components, the snapshot's that bring it */
    bitset differing;            /* scratch for rebasing */
};

/* Null for zero, and beyond the last handle. */
static inline ecs_column *ecs_world_column(const scrim_world *world, scrim_component component)
{
    return LIKELY(component.id && component.id < world->columns.count) ? world->columns.items[component.id] : NULL;
}

static inline uint32_t *ecs_page_generations(const ecs_page *entities)
{
    return (uint32_t *)entities->data;
}

static inline uint32_t ecs_entity_generation(scrim_entity entity)
{
    return (uint32_t)(entity.bits >> 32);
}

static inline scrim_entity ecs_entity_make(uint32_t index, uint32_t generation)
{
    return (scrim_entity){(uint64_t)generation << 32 | index};
}

/* For an index whose page is known to exist. */
static inline uint32_t ecs_world_generation(const scrim_world *world, uint32_t index)
{
    return ecs_page_generations(world->entity_pages[ecs_page_of(index)])[ecs_slot_of(index)];
}

static inline bool ecs_world_is_current(const scrim_world *world, scrim_entity entity)
{
    return ecs_world_generation(world, ecs_entity_index(entity)) == ecs_entity_generation(entity) &&
           ecs_entity_generation(entity) % 2;
}

void ecs_number_lists_free(ecs_number_lists *lists);

/* Takes over a changed copy of the world's catalog, and uses it if its systems can be ordered. */
bool ecs_world_adopt(scrim_world *world, ecs_catalog *catalog, scrim_status *status);
/* A live column's page, made and warmed if need be. */
ecs_page *ecs_world_hot_page(scrim_world *world, ecs_column *column, uint32_t number);
/* Adds a component to a live column, for an index that is in use. */
void *ecs_world_put(scrim_world *world, ecs_column *column, uint32_t index);
/* Removes an index's components from every live column. */
void ecs_world_strip(scrim_world *world, uint32_t index);
/* Puts `column` at a handle that is at most one past the last, and gives up a live one that was there. */
void ecs_world_set_column(scrim_world *world, uint32_t id, ecs_column *column);

/* Never refuses: a run that would write a frozen column is passed over. */
scrim_query *ecs_query_create(const scrim_world *world, const ecs_terms *terms);

/* Makes the watches of a component look at some slots of a page. */
void ecs_watches_tell(scrim_world *world, uint32_t id, uint32_t number, const uint64_t slots[PAGE_WORDS]);
/* Likewise at every slot that a column has, or that it has touched. */
void ecs_watches_tell_all(scrim_world *world, uint32_t id, const ecs_column *column);
bool ecs_watches_exist(const scrim_world *world, uint32_t id);
