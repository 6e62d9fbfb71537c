/* Queries, which yield entities in runs of plain arrays, and systems, which are functions over a query. */
#ifndef SCRIM_QUERY_H
#define SCRIM_QUERY_H

#include <scrim/world.h>

#define SCRIM_MAX_TERMS 8

/* One of the first four, and any of the rest. Systems run in the order that the first four give each component: those
 * that want its previous value, then its writers, then its modifiers, then its readers. */
enum {
    SCRIM_READ = 0,
    SCRIM_WRITE = 1,
    SCRIM_MODIFY = 2,
    SCRIM_PREVIOUS = 3,
    SCRIM_OPTIONAL = 4,  /* its array is NULL in a run that lacks it */
    SCRIM_EXCLUDED = 8,  /* only entities without it */
    SCRIM_ELSEWHERE = 16 /* matches everything and has no array: declares what a system uses on other entities */
};

/* A name is an exact component, or an interface for everything that implements it. An entity with two components that
 * implement a required interface is yielded once with each. A query may require or option one interface. */
typedef struct scrim_term {
    const char *name;
    uint32_t access;
} scrim_term;

/* `count` entities, and for each term an array of as many components. Its layout is fixed. */
typedef struct scrim_run {
    size_t count;
    void *arrays[SCRIM_MAX_TERMS];
    uint32_t bytes[SCRIM_MAX_TERMS]; /* of one component */
    scrim_component implementer;     /* the component that the interface's term holds in this run */
    uint32_t first_index;            /* these two are only for scrim_run_entity() */
    const uint32_t *generations;
} scrim_run;

static inline scrim_entity scrim_run_entity(const scrim_run *run, size_t i)
{
    scrim_entity entity = {(uint64_t)run->generations[i] << 32 | (run->first_index + (uint32_t)i)};
    return entity;
}

typedef struct scrim_query scrim_query;

/* `terms` ends with a zeroed one. Destroy the query before its world. */
SCRIM_API scrim_query *scrim_query_create(scrim_world *world, const scrim_term *terms, scrim_status *status);
SCRIM_API void scrim_query_destroy(scrim_query *query);

/* Starts again: over the given entities in their order, or over all if `entities` is NULL. They are not copied. */
SCRIM_API void scrim_query_restart(scrim_query *query, const scrim_entity *entities, size_t count);

/* Gives the next run. At the end it returns false, and the next call starts again. What a run writes or modifies counts
 * as changed. Entities and components may be added and removed meanwhile: the run in hand stays readable, a later run
 * has nothing that no longer matches, and what begins to match may or may not be reached. */
SCRIM_API bool scrim_query_next(scrim_query *query, scrim_run *run);

/* What a system is told. It only ever grows at the end. */
typedef struct scrim_tick {
    scrim_world *world;
    int64_t number; /* counts from 0 */
    double seconds; /* since the tick before */
    void *context;  /* the system's own */

    /* These two are null outside a show. The first copies a component of `bytes` as it is now, with its keys and
     * overrides applied. It returns false if the entity has none, or `bytes` is wrong. */
    bool (*read_live)(const struct scrim_tick *now, scrim_entity entity, scrim_component component, void *value,
                      size_t bytes);
    /* Overrides a live field, "component/field" or "component/field/axis", with a value of its C type and in its range,
     * until a null `value` releases it. Text is copied. */
    bool (*set_live)(const struct scrim_tick *now, scrim_entity entity, const char *address, const void *value,
                     size_t bytes, scrim_status *status);
} scrim_tick;

typedef struct scrim_system_desc {
    uint32_t size;
    const char *name;
    scrim_term terms[SCRIM_MAX_TERMS + 1];
    void (*run)(scrim_query *query, const scrim_tick *now);
    void *context;
} scrim_system_desc;

/* Where the flow of data leaves a choice, systems run in the order of their registering. One that would close a cycle
 * is refused, with the names of the systems and components in it. */
SCRIM_API bool scrim_system_register(scrim_world *world, const scrim_system_desc *desc, scrim_status *status);

/* Runs each system once. A show does this itself, each frame. */
SCRIM_API void scrim_world_step(scrim_world *world, double seconds);

#endif
